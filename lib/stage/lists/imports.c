#include "stage/stage.h"

#define IMPORT(name) &wg_##name##_import,
const wg_stage *const wg_imports[] = {
#include "stage/list.h"
    NULL};

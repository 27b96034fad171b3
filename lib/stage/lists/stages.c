#include "stage/stage.h"

#define STAGE(name) &wg_##name##_stage,
const wg_stage *const wg_stages[] = {
#include "stage/list.h"
    NULL};

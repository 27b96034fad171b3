#include "stage/stage.h"

#define EXPORT(name) &wg_##name##_export,
const wg_export *const wg_exports[] = {
#include "stage/list.h"
    NULL};

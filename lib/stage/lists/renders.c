#include "stage/stage.h"

#define RENDER(name) &wg_##name##_render,
const wg_export *const wg_renders[] = {
#include "stage/list.h"
    NULL};

#include "cli/tool.h"

extern const wg_stage wg_coast_stage;

int main(int argc, char **argv)
{
    return wg_tool_main(argc, argv, &wg_coast_stage);
}

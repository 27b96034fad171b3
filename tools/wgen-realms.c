#include "cli/tool.h"

int main(int argc, char **argv)
{
    return wg_tool_main(argc, argv, &wg_realms_stage);
}

#include "cli/tool.h"

int main(int argc, char **argv)
{
    return wg_export_main(argc, argv);
}

#include "cli/tool.h"

int main(int argc, char **argv)
{
    return wg_import_main(argc, argv);
}

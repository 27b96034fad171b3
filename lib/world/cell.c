#include "world/cell.h"

bool wg_cell_from_text(wg_context *context, wg_world *world, const wg_column *column, size_t index,
                       const char *text)
{
    static const int64_t highest[] = {
        [WG_U8] = UINT8_MAX, [WG_U16] = UINT16_MAX, [WG_U32] = UINT32_MAX, [WG_I32] = INT32_MAX};
    int64_t whole = (unsigned char)*text;
    switch (column->type) {
    case WG_F32:
        return wg_parse_float(text, (float *)column->cells + index);
    case WG_FIX:
        return wg_parse_fix(text, (wg_fix *)column->cells + index);
    case WG_STR:
        whole = wg_intern(context, world, text);
        break;
    case WG_GLYPH:
        if (whole <= ' ' || whole > '~' || text[1])
            return false;
        break;
    default:
        if (!wg_parse_integer(text, column->type == WG_I32 ? INT32_MIN : 0, highest[column->type],
                              &whole))
            return false;
    }
    if (wg_type_size(column->type) == sizeof(uint8_t))
        ((uint8_t *)column->cells)[index] = (uint8_t)whole;
    else if (column->type == WG_U16)
        ((uint16_t *)column->cells)[index] = (uint16_t)whole;
    else
        ((uint32_t *)column->cells)[index] = (uint32_t)whole;
    return !wg_failed(context);
}

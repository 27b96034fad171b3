#include "draw/image/colour.h"

#include <string.h>

static int hex_digit(char character)
{
    if (character >= '0' && character <= '9')
        return character - '0';
    if (character >= 'a' && character <= 'f')
        return character - 'a' + 10;
    return character >= 'A' && character <= 'F' ? character - 'A' + 10 : -1;
}

bool wg_parse_colour(const char *text, wg_colour *colour)
{
    text += *text == '#';
    size_t length = strlen(text);
    if (length != 3 && length != 6 && length != 8)
        return false;
    size_t digits = length == 3 ? 1 : 2;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t at = 0; at < length; at += digits) {
        int high = hex_digit(text[at]), low = hex_digit(text[at + digits - 1]);
        if (high < 0 || low < 0)
            return false;
        channels[at / digits] = (uint8_t)(high * 16 + low);
    }
    *colour = (wg_colour){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

/* A channel's strength round the colour wheel, where `turn` is 0 at its own hue. */
static float hue_channel(uint32_t turn)
{
    return wg_saturate(fabsf((float)(turn >> 8) * 0x1p-24f * 6 - 3) - 1);
}

wg_colour wg_distinct_colour(uint32_t number)
{
    static const float darkest[] = {96, 140, 70}, lightest[] = {222, 240, 180};
    const uint32_t golden_turn = 0x9e3779b9, third = UINT32_MAX / 3;
    uint32_t hue = number * golden_turn + third;
    float low = darkest[number % 3], high = lightest[number % 3];
    return (wg_colour){wg_channel(wg_lerp(low, high, hue_channel(hue))),
                       wg_channel(wg_lerp(low, high, hue_channel(hue - third))),
                       wg_channel(wg_lerp(low, high, hue_channel(hue + third))), 255};
}

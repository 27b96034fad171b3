/* Shapes cover their true areas, text stays within its measure, and projections invert. */
#include "base/random.h"
#include "draw/canvas/font.h"
#include "draw/canvas/text.h"
#include "draw/scene/view.h"
#include "test.h"

enum { SIDE = 96 };
#define WHITE wg_rgb(0xffffff)

/* The area painted white since the last call. */
static double take_area(wg_canvas *canvas)
{
    double sum = 0;
    for (int at = 0; at < SIDE * SIDE; at++)
        sum += canvas->image->pixels[at].red / 255.0;
    wg_image_fill(canvas->image, wg_rgb(0));
    return sum;
}

static wg_point random_point(wg_random *random, double low, double high)
{
    float x = (float)wg_random_real(random, low, high);
    return (wg_point){x, (float)wg_random_real(random, low, high)};
}

static void test_polygons(wg_canvas *canvas, wg_random *random)
{
    for (int trial = 0; trial < 200; trial++) {
        wg_point corner[3];
        for (int at = 0; at < 3; at++)
            corner[at] = random_point(random, 0, SIDE);
        double twice = (corner[1].x - corner[0].x) * (corner[2].y - corner[0].y) -
                       (corner[2].x - corner[0].x) * (corner[1].y - corner[0].y);
        wg_fill_polygon(canvas, corner, 3, WHITE);
        EXPECT(fabs(take_area(canvas) - fabs(twice) / 2) < 0.3);
    }
    /* Two halves of a shape that overhangs every side leave no seam. */
    wg_point halves[] = {{-900, -70}, {300, -50}, {200, 333}, {-900, -70}, {200, 333}, {-40, 500}};
    wg_fill_rings(canvas, halves, (size_t[]){3, 6}, 2, WHITE);
    EXPECT(take_area(canvas) == SIDE * SIDE);
    wg_point ring[] = {{8, 8}, {48, 8}, {48, 48}, {8, 48}, {20, 20}, {20, 30}, {30, 30}, {30, 20}};
    wg_fill_rings(canvas, ring, (size_t[]){4, 8}, 2, WHITE);
    EXPECT(take_area(canvas) == 1500);
}

static void test_strokes(wg_canvas *canvas)
{
    wg_fill_disc(canvas, (wg_point){40.3f, 50.6f}, 20, WHITE);
    EXPECT(fabs(take_area(canvas) - WG_PI * 400) < 2);
    wg_point there_and_back[] = {{10, 10}, {70, 55}, {10, 10}};
    wg_stroke(canvas, there_and_back, 3, (wg_pen){{255, 255, 255, 102}, 4});
    EXPECT(fabs(take_area(canvas) - 0.4 * (300 + 4 * WG_PI)) < 1);
    wg_stroke_line(canvas, (wg_point){-2400, 40.5f}, (wg_point){5000, 40.5f},
                   (wg_pen){WHITE, 1, 5, 7});
    EXPECT(fabs(take_area(canvas) - SIDE / 2.0) < 2);
}

static void test_wild_shapes(wg_canvas *canvas, wg_random *random)
{
    static const float values[] = {0, -1, 50.5f, 1e-30f, 1e9f, -1e9f, 3e38f, INFINITY, NAN};
    for (int trial = 0; trial < 300; trial++) {
        float pick[7];
        for (size_t at = 0; at < WG_COUNT(pick); at++)
            pick[at] = values[wg_random_below(random, WG_COUNT(values))];
        wg_point points[] = {{pick[0], pick[1]}, {pick[2], pick[3]}, {pick[4], pick[5]}};
        wg_fill_polygon(canvas, points, 3, WHITE);
        wg_stroke(canvas, points, 3, (wg_pen){WHITE, 2, 3, (float)(trial % 2)});
        wg_fill_disc(canvas, points[0], pick[6], WHITE);
    }
    take_area(canvas);
    wg_fill_rectangle(canvas, 2, 3, 10, 20, WHITE);
    EXPECT(take_area(canvas) == 200);
}

static double text_area(wg_canvas *canvas, const char *text)
{
    wg_draw_text(canvas, (wg_point){10, 60}, text, &(wg_lettering){40, WHITE});
    return take_area(canvas);
}

static void test_text(wg_canvas *canvas)
{
    wg_font *font = wg_font_load(canvas->context);
    for (int character = '!'; character <= '~'; character++) {
        const char text[] = {(char)character, 0};
        EXPECT(font && wg_font_has(font, (uint32_t)character));
        wg_lettering lettering = {40, WHITE};
        EXPECT(text_area(canvas, text) > 5);
        wg_draw_text(canvas, (wg_point){10, 60}, text, &lettering);
        wg_fill_rectangle(canvas, 8, 24, wg_text_width(canvas, text, &lettering) + 6, 48,
                          wg_rgb(0));
        EXPECT(take_area(canvas) == 0);
    }
    EXPECT(text_area(canvas, "é") == text_area(canvas, "e\xcc\x81"));
    EXPECT(text_area(canvas, "é") > text_area(canvas, "e"));
    EXPECT(text_area(canvas, "ש") == text_area(canvas, "\xf0\x9f"));
    EXPECT(text_area(canvas, "a\u00adb") == text_area(canvas, "ab"));
    EXPECT(wg_text_width(canvas, "東", &(wg_lettering){40}) == 40);
    /* Latin, modern Greek, and the Cyrillic of the Slavic languages. */
    static const uint32_t runs[][2] = {{0xc0, 0xf6},   {0xf8, 0x148},  {0x14a, 0x17e},
                                       {0x38e, 0x3a1}, {0x3a3, 0x3ce}, {0x400, 0x45f}};
    for (size_t run = 0; font && run < WG_COUNT(runs); run++)
        for (uint32_t character = runs[run][0]; character <= runs[run][1]; character++)
            EXPECT(wg_font_has(font, character) &&
                   wg_font_letter(font, character, false).base !=
                       wg_font_letter(font, WG_UNKNOWN_CHARACTER, false).base);
}

static void test_projections(wg_random *random)
{
    for (wg_projection projection = WG_EQUIRECTANGULAR; projection <= WG_EQUAL_AREA; projection++) {
        wg_view view = wg_planet_view(projection, 1000, (wg_pair){-130, 40});
        int seen = 0, in_cap = 0;
        for (int trial = 0; trial < 20000; trial++) {
            wg_point pixel = random_point(random, 0, 1000), again;
            wg_vec3 direction;
            if (pixel.y > (float)view.height || !wg_view_unproject(&view, pixel, &direction))
                continue;
            EXPECT(wg_view_direction(&view, direction, &again));
            EXPECT(fabsf(again.x - pixel.x) < 0.01f && fabsf(again.y - pixel.y) < 0.01f);
            seen++;
            in_cap += direction.z > 0.5;
        }
        EXPECT(seen > 7000);
        EXPECT(projection != WG_EQUAL_AREA || fabs((double)in_cap / seen - 0.25) < 0.015);
    }
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    wg_image image;
    EXPECT(wg_image_new(&context, SIDE, SIDE, &image));
    wg_canvas canvas = wg_canvas_on(&context, &image);
    test_polygons(&canvas, &random);
    test_strokes(&canvas);
    test_wild_shapes(&canvas, &random);
    test_text(&canvas);
    test_projections(&random);
    EXPECT(wg_canvas_close(&canvas));
    wg_context_close(&context);
    return 0;
}

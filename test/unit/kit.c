/* Poses agree with the rule that other tools read them by, and recipes keep their word. */
#include "test.h"

#include "kit/shape.h"
#include "space/grid.h"
#include "world/level.h"

#include <string.h>

static const char text[] = "tile . floor floor\ntile # wall blocked\ntile a one floor\n"
                           "piece drawn\ndraw\n#a..\n#..#\n #..\nend\n"
                           "piece cavern\nrecipe cavern size 6..30\n"
                           "piece hall\nrecipe hall size 6..20 pillar wall\n"
                           "piece ruin\nrecipe ruin size 7..20 width 3 pillar wall\n";

static void test_poses(wg_context *context, const wg_piece *piece)
{
    wg_stamp stamp = {0};
    for (int i = 0; i < 8; i++) {
        wg_pose pose = wg_pose_turned(i / 2 * 90, i % 2);
        pose.at = (wg_pair){10, 20};
        EXPECT(wg_stamp_shape(context, piece, &piece->shape, &pose, &stamp));
        const wg_shape tiles = {stamp.bounds.width, stamp.bounds.height, stamp.cells.items};
        for (int cell = 0; cell < piece->shape.width * piece->shape.height; cell++) {
            int64_t x, y;
            wg_piece_tile(10 * WG_FIX_ONE, 20 * WG_FIX_ONE, wg_fix_from_double(pose.turn), i % 2,
                          cell % piece->shape.width, cell / piece->shape.width, &x, &y);
            EXPECT(wg_shape_at(&tiles, (int)x - stamp.bounds.left, (int)y - stamp.bounds.top) ==
                   piece->shape.cells[cell]);
        }
    }
}

static void test_recipe(wg_context *context, const wg_piece *piece)
{
    wg_workshop workshop = {0};
    wg_random random = wg_random_from(1);
    for (int round = 0; round < 2000; round++) {
        const wg_shape *shape = wg_piece_shape(context, piece, round % 5 == 0, &random, &workshop);
        uint8_t floor[30 * 30];
        uint32_t parts;
        EXPECT(shape && shape->socket_count >= 2);
        EXPECT(shape->width >= piece->recipe.size.low && shape->width <= piece->recipe.size.high);
        for (int cell = 0; cell < shape->width * shape->height; cell++)
            floor[cell] = shape->cells[cell] == '.';
        EXPECT(wg_grid_components(context, (wg_mask){shape->width, shape->height, floor}, NULL,
                                  &parts));
        EXPECT(parts == 1);
        for (size_t i = 0; i < shape->socket_count; i++)
            for (int lane = 0; lane < shape->sockets[i].width; lane++) {
                wg_spot spot = wg_socket_tile(&shape->sockets[i], lane);
                int side = (int)shape->sockets[i].facing / 90;
                EXPECT(wg_shape_at(shape, spot.x, spot.y) == '.');
                EXPECT(!wg_shape_at(shape, spot.x + wg_side_x[side], spot.y + wg_side_y[side]));
            }
    }
}

static void test_touching(void)
{
    wg_pair square[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}}, placed[2][4], inset[2][4];
    for (int turn = 0; turn < 360; turn += 7)
        for (int sunk = 0; sunk < 2; sunk++) {
            wg_pose pose = wg_pose_turned(turn, turn % 2);
            for (int i = 0; i < 8; i++)
                placed[i / 4][i % 4] = wg_pose_point(
                    &pose, (wg_pair){square[i % 4].x + i / 4 * (sunk ? 3.99 : 4), square[i % 4].y});
            wg_polygon_inset(&(wg_polygon){placed[0], 4}, inset[0]);
            wg_polygon_inset(&(wg_polygon){placed[1], 4}, inset[1]);
            EXPECT(wg_polygons_overlap(&(wg_polygon){inset[0], 4}, &(wg_polygon){inset[1], 4}) ==
                   sunk);
        }
}

int main(void)
{
    wg_context context = wg_context_open();
    const wg_kit *kit = wg_kit_read(&context, &(wg_source){"test", text, strlen(text)});
    EXPECT(kit);
    test_poses(&context, &kit->pieces.items[0]);
    for (size_t i = 1; i < kit->pieces.count; i++)
        test_recipe(&context, &kit->pieces.items[i]);
    test_touching();
    wg_context_close(&context);
    return 0;
}

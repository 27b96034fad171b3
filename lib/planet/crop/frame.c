#include "planet/crop/frame.h"

#include "space/cube.h"

#define FAR_AWAY 1e12 /* steps */

/* It is odd about the face's middle and exact at the edges, so the faces that share a line agree.
 */
static wg_frame_line face_line(const wg_frame *frame, double index)
{
    double half = (double)frame->steps / 2, from_middle = fabs(index - half);
    double sign = index < half ? -1 : 1;
    if (from_middle == half)
        return (wg_frame_line){sign, 1};
    if (from_middle < half)
        return (wg_frame_line){sign * wg_tan(from_middle * frame->step), 1};
    double back = 2 * half - from_middle;
    return (wg_frame_line){sign, back > 0 ? wg_tan(back * frame->step) : back < 0 ? -1 : 0, true};
}

wg_frame_line wg_frame_column(const wg_frame *frame, double column)
{
    column += (double)frame->left;
    return frame->patch ? face_line(frame, column)
                        : (wg_frame_line){(column - (frame->columns - 1) / 2.0) * frame->step};
}

wg_frame_line wg_frame_row(const wg_frame *frame, double row)
{
    row += (double)frame->top;
    return frame->patch ? face_line(frame, row)
                        : (wg_frame_line){((frame->rows - 1) / 2.0 - row) * frame->step};
}

static wg_vec3 face_axis(int face, double u, double v)
{
    return wg_vec3_sub(wg_cube_point(face, u, v), wg_cube_point(face, 0, 0));
}

wg_vec3 wg_patch_crossing(const wg_frame *frame, wg_frame_line column, wg_frame_line row)
{
    /* Only three faces meet at a corner: what lies past both edges is the corner itself. */
    double out = column.beyond && row.beyond ? 1 : column.out * row.out;
    wg_vec3 at = wg_vec3_add(wg_vec3_scale(wg_cube_point(frame->face, 0, 0), out),
                             wg_vec3_add(wg_vec3_scale(face_axis(frame->face, 1, 0), column.along),
                                         wg_vec3_scale(face_axis(frame->face, 0, 1), row.along)));
    return wg_vec3_unit(at);
}

static double settle(double steps)
{
    double size = WG_MIN(fabs(steps), FAR_AWAY);
    return copysign((floor(size * WG_STEP_PARTS) + 0.5) / WG_STEP_PARTS, steps);
}

/* Steps from the middle of whichever face has `out` for its normal. */
static double face_steps(const wg_frame *frame, double along, double out)
{
    return copysign(settle(wg_atan(fabs(along) / out) / frame->step), along);
}

static wg_pair patch_point(const wg_frame *frame, wg_vec3 direction)
{
    double u = wg_vec3_dot(direction, face_axis(frame->face, 1, 0));
    double v = wg_vec3_dot(direction, face_axis(frame->face, 0, 1));
    double out = wg_vec3_dot(direction, wg_cube_point(frame->face, 0, 0));
    double most = fmax(fabs(u), fabs(v)), steps = (double)frame->steps;
    if (out >= most)
        return (wg_pair){face_steps(frame, u, out), face_steps(frame, v, out)};
    if (-out > most)
        return (wg_pair){FAR_AWAY, FAR_AWAY};
    double past = steps - face_steps(frame, out, most);
    return fabs(u) == most ? (wg_pair){copysign(past, u), face_steps(frame, v, most)}
                           : (wg_pair){face_steps(frame, u, most), copysign(past, v)};
}

wg_pair wg_frame_point(const wg_frame *frame, wg_vec3 direction)
{
    if (frame->patch) {
        wg_pair at = patch_point(frame, direction);
        double half = (double)frame->steps / 2;
        return (wg_pair){at.x + half - (double)frame->left, at.y + half - (double)frame->top};
    }
    wg_vec3 at = wg_stereographic_point(&frame->view, frame->step, direction);
    return (wg_pair){(frame->columns - 1) / 2.0 + settle(at.x) - (double)frame->left,
                     (frame->rows - 1) / 2.0 - settle(at.y) - (double)frame->top};
}

double wg_frame_squeeze(const wg_frame *frame, wg_vec3 direction)
{
    const double patch_squeeze = 0.66, least = 0.2;
    return frame->patch ? patch_squeeze
                        : fmax((1 + wg_vec3_dot(direction, frame->view.middle)) / 2, least);
}

/* The equal-area projection is Equal Earth (Savric, Patterson and Jenny, 2018); the globe is
 * orthographic. Every projection works in the frame of the view's axes, so any point can be its
 * centre. */
#include "draw/scene/view.h"

const char *const wg_projection_names[] = {"equirectangular", "globe", "equal-area", NULL};

#define GLOBE_SHARE 0.9 /* of the picture's width */
#define OVAL_SHARE 0.97 /* the same for Equal Earth */
#define SINE_60 0.8660254037844386
#define ARC_STEP (1.5 * WG_DEGREE)
enum { NEWTON_STEPS = 5 };

/* Equal Earth's northing, and its derivative, from its parametric latitude. */
static double oval_northing(double angle)
{
    double square = angle * angle, sixth = square * square * square;
    return angle * (1.340264 - 0.081106 * square + sixth * (0.000893 + 0.003796 * square));
}

static double oval_slope(double angle)
{
    double square = angle * angle, sixth = square * square * square;
    return 1.340264 - 3 * 0.081106 * square + sixth * (7 * 0.000893 + 9 * 0.003796 * square);
}

/* Its easting for a radian of longitude. */
static double oval_stretch(double angle)
{
    return wg_cos(angle) / (SINE_60 * oval_slope(angle));
}

wg_view wg_planet_view(wg_projection projection, int width, wg_pair centre)
{
    wg_view view = {width, WG_MAX(width / 2, 1), projection, width / (2 * WG_PI)};
    if (projection == WG_GLOBE) {
        view.height = width;
        view.scale = GLOBE_SHARE * width / 2;
    } else if (projection == WG_EQUAL_AREA) {
        view.scale = OVAL_SHARE * width / (2 * WG_PI * oval_stretch(0));
        view.height =
            (int)ceil(2 * view.scale * oval_northing(WG_PI / 3) + (1 - OVAL_SHARE) * width);
    }
    view.origin_x = view.width / 2.0;
    view.origin_y = view.height / 2.0;
    view.axes[0] = wg_vec3_from_lon_lat(centre.x, centre.y);
    view.axes[1] = wg_vec3_from_lon_lat(centre.x + 90, 0);
    view.axes[2] = wg_vec3_cross(view.axes[0], view.axes[1]);
    return view;
}

static wg_vec3 to_frame(const wg_view *view, wg_vec3 direction)
{
    return (wg_vec3){wg_vec3_dot(direction, view->axes[0]), wg_vec3_dot(direction, view->axes[1]),
                     wg_vec3_dot(direction, view->axes[2])};
}

static bool project(const wg_view *view, wg_vec3 local, wg_point *pixel)
{
    double east = local.y, north = local.z;
    if (view->projection == WG_EQUIRECTANGULAR) {
        east = wg_atan2(local.y, local.x);
        north = wg_asin(local.z);
    } else if (view->projection == WG_EQUAL_AREA) {
        double angle = wg_asin(SINE_60 * local.z);
        east = wg_atan2(local.y, local.x) * oval_stretch(angle);
        north = oval_northing(angle);
    }
    *pixel = (wg_point){(float)(view->origin_x + east * view->scale),
                        (float)(view->origin_y - north * view->scale)};
    return view->projection != WG_GLOBE || local.x >= view->horizon;
}

bool wg_view_direction(const wg_view *view, wg_vec3 direction, wg_point *pixel)
{
    return project(view, to_frame(view, direction), pixel);
}

bool wg_view_point(const wg_view *view, double x, double y, wg_point *pixel)
{
    if (view->projection != WG_FLAT)
        return wg_view_direction(view, wg_vec3_from_lon_lat(x, y), pixel);
    *pixel = (wg_point){(float)(view->origin_x + x * view->scale),
                        (float)(view->origin_y + y * view->scale)};
    return true;
}

/* Where the chord between two points of the frame meets the plane in which `level` is 0. */
static wg_vec3 crossing(wg_vec3 from, double from_level, wg_vec3 to, double to_level)
{
    return wg_vec3_unit(
        wg_vec3_add(wg_vec3_scale(from, fabs(to_level)), wg_vec3_scale(to, fabs(from_level))));
}

static bool wraps(const wg_view *view, wg_vec3 from, wg_vec3 to)
{
    return view->projection != WG_GLOBE && (from.y < 0) != (to.y < 0) &&
           crossing(from, from.y, to, to.y).x < 0;
}

bool wg_view_wraps(const wg_view *view, wg_vec3 from, wg_vec3 to)
{
    return wraps(view, to_frame(view, from), to_frame(view, to));
}

wg_view_row wg_view_row_at(const wg_view *view, double y)
{
    double north = (view->origin_y - y) / view->scale;
    if (view->projection == WG_EQUIRECTANGULAR)
        return (wg_view_row){wg_sin(north), wg_cos(north), WG_PI * view->scale};
    if (view->projection == WG_GLOBE) {
        double cosine = sqrt(WG_MAX(1 - north * north, 0));
        return (wg_view_row){north, cosine, cosine * view->scale};
    }
    if (fabs(north) >= oval_northing(WG_PI / 3))
        return (wg_view_row){north > 0 ? 1 : -1, 0, 0};
    double angle = north / oval_slope(0);
    for (int step = 0; step < NEWTON_STEPS; step++)
        angle -= (oval_northing(angle) - north) / oval_slope(angle);
    double sine = wg_sin(angle) / SINE_60;
    return (wg_view_row){sine, sqrt(WG_MAX(1 - sine * sine, 0)),
                         WG_PI * oval_stretch(angle) * view->scale};
}

bool wg_view_unproject(const wg_view *view, wg_point pixel, wg_vec3 *direction)
{
    wg_view_row row = wg_view_row_at(view, pixel.y);
    double offset = pixel.x - view->origin_x;
    if (!(fabs(offset) < row.reach) || row.cosine < 0)
        return false;
    double share = offset / row.reach;
    bool globe = view->projection == WG_GLOBE;
    double east = globe ? share : wg_sin(share * WG_PI);
    double ahead = globe ? sqrt(1 - share * share) : wg_cos(share * WG_PI);
    *direction = wg_vec3_add(wg_vec3_add(wg_vec3_scale(view->axes[0], ahead * row.cosine),
                                         wg_vec3_scale(view->axes[1], east * row.cosine)),
                             wg_vec3_scale(view->axes[2], row.sine));
    return true;
}

typedef struct line {
    wg_canvas *canvas;
    const wg_view *view;
    wg_pen pen;
    WG_ARRAY(wg_point) points;
} line;

static void add_point(line *path, wg_vec3 local)
{
    wg_point pixel;
    if (project(path->view, local, &pixel))
        (void)WG_PUSH(path->canvas->context, path->points, pixel);
}

static void lift_pen(line *path)
{
    if (path->points.count > 1)
        wg_stroke(path->canvas, path->points.items, path->points.count, path->pen);
    path->points.count = 0;
}

/* Moves the pen a short way, lifting it at the horizon or the map's edge. */
static void add_step(line *path, wg_vec3 from, wg_vec3 to)
{
    const double hair = 1e-12;
    double horizon = path->view->horizon;
    if (path->view->projection == WG_GLOBE && (from.x < horizon) != (to.x < horizon)) {
        wg_vec3 edge = crossing(from, from.x - horizon, to, to.x - horizon);
        edge.x = horizon;
        add_point(path, edge);
        if (to.x < horizon)
            lift_pen(path);
    } else if (wraps(path->view, from, to)) {
        wg_vec3 edge = crossing(from, from.y, to, to.y);
        edge.y = from.y < 0 ? -hair : hair;
        add_point(path, edge);
        lift_pen(path);
        edge.y = -edge.y;
        add_point(path, edge);
    }
    add_point(path, to);
}

/* Steps shorten near the frame's poles, where a map bends lines most. */
static void add_arc(line *path, wg_vec3 from, wg_vec3 to)
{
    for (;;) {
        double step = ARC_STEP * WG_MAX(sqrt(from.x * from.x + from.y * from.y), 0.05);
        wg_vec3 ahead = wg_vec3_sub(to, wg_vec3_scale(from, wg_vec3_dot(from, to)));
        if (!(wg_vec3_length(wg_vec3_sub(to, from)) > step))
            break;
        if (wg_vec3_length(ahead) < 1e-9) {
            wg_vec3 north;
            wg_vec3_east_north(from, &ahead, &north);
        }
        wg_vec3 next = wg_vec3_unit(wg_vec3_add(from, wg_vec3_scale(wg_vec3_unit(ahead), step)));
        add_step(path, from, next);
        from = next;
    }
    add_step(path, from, to);
}

void wg_view_stroke(wg_canvas *canvas, const wg_view *view, const wg_pair *positions, size_t count,
                    wg_pen pen)
{
    line path = {canvas, view, pen};
    path.pen.closed = false;
    wg_vec3 last = {0};
    for (size_t at = 0; at < count + (pen.closed && count > 0); at++) {
        wg_pair position = positions[at < count ? at : 0];
        if (view->projection == WG_FLAT) {
            wg_point pixel;
            wg_view_point(view, position.x, position.y, &pixel);
            (void)WG_PUSH(canvas->context, path.points, pixel);
            continue;
        }
        wg_vec3 next = to_frame(view, wg_vec3_from_lon_lat(position.x, position.y));
        if (at == 0)
            add_point(&path, next);
        else
            add_arc(&path, last, next);
        last = next;
    }
    lift_pen(&path);
    wg_release(canvas->context, path.points.items);
}

/* The view objects, which the game writes when it draws, and the projection through the main one. */
#include "camera.h"

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 480 };

static ViewPoint main_eye, main_look_at, copy_eye, copy_look_at;
static View main_view_object = {.eye = &main_eye, .look_at = &main_look_at};
static View copy_view_object = {.eye = &copy_eye, .look_at = &copy_look_at};

GameObject camera_object = {.view = &main_view_object};
View* PLACED(copy_view) = &copy_view_object;

/* The game works these two out where it needs them. Here they are kept for the profile. */
float eye_floor = -__FLT_MAX__;
struct {
    Vec2 pixel;
    u32 on_screen;
} projections[MAX_SUBJECTS];

INLINE Vec3 shaken(const Vec3* point) {
    return (Vec3){point->x + camera.shake.x, point->y + camera.shake.y, point->z};
}

static void view_place(View* view, const Transform* transform) {
    Vec3 eye = shaken(&transform->smooth_eye);
    eye.y = larger(eye.y, eye_floor);
    view->eye->position = eye;
    view->look_at->position = shaken(&transform->smooth_look_at);
    view->fov = transform->fov;
    view->aspect = view_descriptor.aspect;
}

static void view_build_matrix(View* view) {
    static const Vec3 up = {0, 1, 0};
    const Vec3* eye = &view->eye->position;
    Vec3 axes[3]; /* Across, above and back. */
    axes[2] = difference(eye, &view->look_at->position);
    paired_normalize(&axes[2]);
    paired_cross(&up, &axes[2], &axes[0]);
    paired_normalize(&axes[0]);
    paired_cross(&axes[2], &axes[0], &axes[1]);
    view->focal = 1 / tangent(0.5f * radians(view->fov));
    for (int row = 0; row < 3; ++row) {
        view->to_view[row][0] = axes[row].x;
        view->to_view[row][1] = axes[row].y;
        view->to_view[row][2] = axes[row].z;
        view->to_view[row][3] = -paired_dot(&axes[row], eye);
    }
}

/* True if the point is on screen. */
static bool world_to_screen(const View* view, const Vec3* point, Vec2* pixel) {
    Vec3 seen;
    paired_transform(view->to_view, point, &seen);
    const float depth = -smaller(seen.z, -0.01f);
    pixel->x = SCREEN_WIDTH / 2 + SCREEN_WIDTH / 2 * (view->focal / view->aspect) * seen.x / depth;
    pixel->y = SCREEN_HEIGHT / 2 - SCREEN_HEIGHT / 2 * view->focal * seen.y / depth;
    /* The game cuts toward zero first, so -0.5 is on screen. */
    return pixel->x > -1 && pixel->x < SCREEN_WIDTH && pixel->y > -1 && pixel->y < SCREEN_HEIGHT;
}

void camera_draw(void) {
    View* view = camera.object->view;
    view_place(view, &camera.main);
    view_place(copy_view, &camera.copy);
    view_build_matrix(view);
    for (const Subject* s = newest_subject; s; s = s->prev) {
        const int n = s - subject_pool;
        projections[n].on_screen = world_to_screen(view, &s->bone_pos, &projections[n].pixel);
    }
}

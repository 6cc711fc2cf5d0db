#include "camera.h"

enum { LOCKOUT_CHECKS = 600 };

Subject* PLACED(subject_pool);
Subject* PLACED(free_subjects);
Subject* PLACED(oldest_subject);
Subject* PLACED(newest_subject);

void subjects_allocate(int count) {
    subject_pool = allocate(count * sizeof(Subject));
    free_subjects = oldest_subject = newest_subject = NULL;
    for (int i = count - 1; i >= 0; --i) {
        subject_pool[i].prev = free_subjects;
        free_subjects = &subject_pool[i];
    }
}

void subject_reset(Subject* subject, s32 state) {
    const Extents smallest = {.left = -1, .right = 1, .top = 1, .bottom = -1, .radius = 1};
    subject->state = state;
    subject->flags = 0;
    subject->state_timer = 0;
    subject->pos = subject->bone_pos = (Vec3){0, 0, 0};
    subject->facing_dir = 0;
    subject->ext = subject->target_ext = smallest;
}

Subject* subject_create(s32 state) {
    Subject* subject = free_subjects;
    if (subject == NULL)
        __builtin_trap();
    free_subjects = subject->prev;
    subject_reset(subject, state);

    subject->next = NULL;
    subject->prev = newest_subject;
    *(newest_subject ? &newest_subject->next : &oldest_subject) = subject;
    newest_subject = subject;
    return subject;
}

void subject_remove(Subject* subject) {
    *(subject->prev ? &subject->prev->next : &oldest_subject) = subject->next;
    *(subject->next ? &subject->next->prev : &newest_subject) = subject->prev;
    subject->prev = free_subjects;
    free_subjects = subject;
}

static bool is_outside_auto_zone(const Vec3* pos) {
    const Bounds bounds = stage_bounds();
    const float u = (pos->x - bounds.left) / (bounds.right - bounds.left);
    const float v = (pos->y - bounds.bottom) / (bounds.top - bounds.bottom);
    return u < 0.35f || u > 0.65f || v < 0.35f || v > 0.65f;
}

bool subject_check(Subject* subject) {
    if (subject->state == SUBJECT_INACTIVE || (subject->flags & FORCE_INACTIVE))
        return false;
    if (subject->state == SUBJECT_AUTO) {
        if (subject->state_timer != 0) {
            --subject->state_timer;
            return false;
        }
        if (is_outside_auto_zone(&subject->pos)) {
            if (subject->flags & WAS_FRAMED) {
                subject->flags &= ~WAS_FRAMED;
                subject->state_timer = LOCKOUT_CHECKS;
            }
            return false;
        }
    }
    subject->flags |= WAS_FRAMED;
    return true;
}

INLINE void ease(float* extent, float target) {
    const float gap = target - *extent;
    if (gap > 0.5f)
        *extent += 0.5f;
    else if (gap < -0.5f)
        *extent -= 0.5f;
    else
        *extent = target;
}

void subjects_ease_extents(void) {
    for (Subject* s = newest_subject; s; s = s->prev) {
        if (!subject_check(s))
            continue;
        ease(&s->ext.left, s->target_ext.left);
        ease(&s->ext.right, s->target_ext.right);
        ease(&s->ext.top, s->target_ext.top);
        ease(&s->ext.bottom, s->target_ext.bottom);
        ease(&s->ext.radius, s->target_ext.radius);
    }
}

/* A match that plays itself, for a whole emulator such as Dolphin to boot. The embedded emulator never
 * comes here: its profile moves the subjects, and has stubs for the camera's questions, as the game's has. */
#include "camera.h"

enum { FIGHTER_COUNT = 3, ITEM_PERIOD = 480 };

struct Fighter {
    Subject* subject;
    Vec2 phase; /* Radians. */
    Vec2 pace;  /* Radians a frame. */
};

static Fighter fighters[FIGHTER_COUNT] = {
    {.phase = {-1.2f, 0}, .pace = {0.011f, 0.043f}},
    {.phase = {1.2f, 2}, .pace = {0.017f, 0.031f}},
    {.phase = {3, -2}, .pace = {0.007f, 0.023f}},
};
static Subject* item;

volatile u32 PLACED(frame_counter);

void* allocate(u32 size) {
    static Subject only_block[MAX_SUBJECTS];
    if (size > sizeof only_block)
        __builtin_trap();
    return only_block;
}

bool match_is_single_player(void) {
    return false;
}

int player_pad_port(int slot) {
    return slot;
}

int player_character(int slot) {
    return slot;
}

Fighter* player_fighter(int slot) {
    return slot < FIGHTER_COUNT ? &fighters[slot] : NULL;
}

Subject* fighter_subject(Fighter* fighter) {
    return fighter->subject;
}

bool fighter_is_dead(Fighter* fighter) {
    return fighter->subject == NULL;
}

void fighter_position(Fighter* fighter, Vec3* position) {
    *position = fighter->subject->pos;
}

INLINE float turned(float phase, float pace) {
    const float next = phase + pace;
    return next > radians(180) ? next - radians(360) : next;
}

/* It runs to and fro, and hops. */
static void fighter_move(Fighter* fighter) {
    Vec2* phase = &fighter->phase;
    *phase = (Vec2){turned(phase->x, fighter->pace.x), turned(phase->y, fighter->pace.y)};

    Subject* subject = fighter->subject;
    const bool faces_right = rough_cosine(phase->x) > 0;
    subject->pos = (Vec3){70 * rough_sine(phase->x), 10 + larger(0, 45 * rough_sine(phase->y)), 0};
    subject->bone_pos = subject->pos;
    subject->facing_dir = faces_right ? 1 : -1;
    subject->target_ext = (Extents){faces_right ? -9 : -22, faces_right ? 22 : 9, 16, -9, 11};
}

/* It appears, drifts out of the Auto zone and goes, so that the list changes. */
static void item_move(u32 age) {
    if (age == 0)
        item = subject_create(SUBJECT_AUTO);
    if (item == NULL)
        return;
    item->pos = item->bone_pos = (Vec3){0.4f * (s32)age, 30, 0};
    if (age == ITEM_PERIOD / 2) {
        subject_remove(item);
        item = NULL;
    }
}

/* A disc's boot would write these. The id is made up. */
static void write_disc_header(void) {
    static const char id[] = "CSCE00";
    volatile u8* header = (volatile u8*)0x80000000;
    for (int i = 0; i < 6; ++i)
        header[i] = id[i];
    *(volatile u32*)(header + 0x1C) = 0xC2339F3D;
}

/* The video interface raises one of two flags for each field. */
static void wait_for_video_frame(void) {
    volatile u16* const first = (volatile u16*)0xCC002030;
    volatile u16* const second = (volatile u16*)0xCC002034;
    const u16 raised = 0x8000;
    while (!((*first | *second) & raised)) {
    }
    *first &= ~raised;
    *second &= ~raised;
}

/* For a debugger's breakpoint. Dolphin's JIT never halts on a function that only returns. */
void frame_done(void) {
    __asm__ volatile("nop");
}

void match_play(void) {
    write_disc_header();
    camera_reset(MAX_SUBJECTS);
    for (int i = 0; i < FIGHTER_COUNT; ++i)
        fighters[i].subject = subject_create(SUBJECT_ACTIVE);

    for (;;) {
        wait_for_video_frame();
        for (int i = 0; i < FIGHTER_COUNT; ++i)
            fighter_move(&fighters[i]);
        item_move(frame_counter % ITEM_PERIOD);
        camera_update();
        camera_draw();
        ++frame_counter;
        frame_done();
    }
}

__asm__(".pushsection .text.entry, \"ax\"\n"
        ".globl power_on\n"
        ".type power_on, @function\n"
        "power_on:\n"
        "    lis 1, 0x8170\n" /* The stack. */
        "    mfmsr 3\n"
        "    ori 3, 3, 0x2000\n" /* Floating point. */
        "    mtmsr 3\n"
        "    mfspr 3, 920\n"
        "    oris 3, 3, 0xA000\n" /* HID2: paired singles, and their loads and stores. */
        "    mtspr 920, 3\n"
        "    li 3, 0\n"
        "    mtspr 912, 3\n" /* GQR0: plain floats. */
        "    isync\n"
        "    b match_play\n"
        ".size power_on, . - power_on\n"
        ".popsection");

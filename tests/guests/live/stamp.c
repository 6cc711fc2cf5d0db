/* Stamps each frame's number into every word of a record, slowly enough for a careless reader to see it half
   done. tests/support/stamp_game.h has the same layout, and the profile. */

enum { word_count = 59 };

struct Game {
    unsigned marker;
    unsigned leading;
    unsigned trailing;
    unsigned delay; /* Empty turns after each word. */
    unsigned record;
    unsigned input;
    unsigned doubled;
    unsigned unused[9];
    unsigned words[word_count];
};

void frame_done(void);

#ifdef __mips__
#define GAME 0x80100000U
#define DELAY 0

/* frame_done is at 0xBFC00020. */
__asm__(".section .text.entry, \"ax\"; .set push; .set noreorder; .globl start, frame_done\n"
        "start: j run; lui $sp, 0x801F\n"
        ".org 0x20\n"
        "frame_done: jr $ra; nop\n"
        ".set pop; .text");

static void boot(void) {}
static void await_video(void) {}
#else
#define GAME 0x80400000U
#define DELAY 30000

/* frame_done is at 0x80003100. Dolphin would inline a bare blr, and never halt on it. */
__asm__(".text; .globl start, frame_done\n"
        "frame_done: nop; blr\n"
        "start: lis 1, 0x8170; b run");

static void boot(void) {
    volatile unsigned* header = (volatile unsigned*)0x80000000U;
    header[0] = 0x53544D50; /* "STMP01", revision 0. */
    header[1] = 0x30310000;
    header[7] = 0xC2339F3D;
}

/* Each of the two display interrupts comes 30 times a second. */
static void await_video(void) {
    volatile unsigned short* first = (volatile unsigned short*)0xCC002030U;
    volatile unsigned short* second = (volatile unsigned short*)0xCC002034U;
    while (((*first | *second) & 0x8000) == 0) {
    }
    *first &= 0x7FFF;
    *second &= 0x7FFF;
}
#endif

void run(void) {
    volatile struct Game* game = (volatile struct Game*)GAME;
    boot();
    game->delay = DELAY;
    game->record = (unsigned)game->words;
    game->marker = 0x43414D53;
    for (unsigned frame = 1;; ++frame) {
        await_video();
        game->leading = frame;
        game->doubled = 2 * game->input;
        for (int i = 0; i < word_count; ++i) {
            game->words[i] = frame;
            for (unsigned turns = game->delay; turns > 0; --turns)
                __asm__ volatile("");
        }
        game->trailing = frame;
        frame_done();
    }
}

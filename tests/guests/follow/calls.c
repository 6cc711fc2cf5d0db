/* Each function but the leaf has made a call before it stores, so the link register no longer says who called it. */
#define SEPARATE __attribute__((noipa))

float eye[3], lookAt[3], player;
int lens = 30, broken;

SEPARATE int leaf(void) {
    return lens + 1;
}

SEPARATE void update(void) {
    const int widened = leaf();
    if (broken)
        *(volatile int*)0x60000000 = widened;
    *(volatile int*)eye = widened * 3;
    eye[2] = player;
}

SEPARATE void frame(void) {
    update();
    lookAt[0] = player;
}

/* A camera that follows a player, with one of each thing that a profile can describe. */
#define SEPARATE __attribute__((noipa))

struct Camera {
    float eye[3];
    float lookAt[3];
    float distance;
    int frames;
    volatile int steady;
    unsigned char flags;
    unsigned char untouched;
};

struct Thing {
    struct Thing* next;
    struct Thing* previous;
    int weight;
    int age;
};

struct Camera* camera;
float player[3];
int mishap;
struct Thing things[4];
struct Thing* oldest;
struct Thing* newest;
int forwards, backwards; /* The things' weights as decimal digits. */
int shelves[4], shelfCount, shelfSum;
int luck;

/* Each of these needs a stub. */
SEPARATE void* allocate(int size) {
    (void)size;
    __builtin_trap();
}

SEPARATE int roll(void) {
    __builtin_trap();
}

SEPARATE void panic(void) {
    __builtin_trap();
}

SEPARATE void yield(void) {
    __builtin_trap();
}

SEPARATE void cameraCreate(float distance) {
    camera = allocate(sizeof *camera);
    camera->distance = distance;
    camera->flags = 0x01;
}

SEPARATE void steady(void) {
    camera->steady = 7;
}

SEPARATE void cameraUpdate(void) {
    for (int i = 0; i < 3; ++i) {
        camera->lookAt[i] += (player[i] - camera->lookAt[i]) * 0.5F;
        camera->eye[i] = camera->lookAt[i] + (i == 0 ? 0 : camera->distance);
    }
    if (camera->frames++ % 100 == 10)
        steady();
    if (mishap == 1)
        *(volatile int*)0x70000000 = 1;
    if (mishap == 2)
        panic();
    if (mishap == 3)
        yield();

    forwards = backwards = shelfSum = 0;
    for (struct Thing* thing = oldest; thing; thing = thing->next) {
        forwards = forwards * 10 + thing->weight;
        ++thing->age;
    }
    for (struct Thing* thing = newest; thing; thing = thing->previous)
        backwards = backwards * 10 + thing->weight;
    for (int i = 0; i < shelfCount; ++i)
        shelfSum += shelves[i];
    luck = roll();
}

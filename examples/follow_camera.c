// A follow camera that camscope can tune:
//     cc -O2 follow_camera.c -o follow_camera -lm && camscope walk.csv --exec ./follow_camera
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A request is flat JSON with no spaces, so a search for the quoted key finds its value.
static double number(const char* request, const char* quotedKey) {
    const char* key = strstr(request, quotedKey);
    if (key == NULL) {
        (void)fprintf(stderr, "the inputs have no %s\n", quotedKey);
        _Exit(1);
    }
    return strtod(key + strlen(quotedKey) + 1, NULL);
}

int main(void) {
    puts("{\"parameters\": {"
         "\"distance\": {\"default\": 6, \"min\": 1, \"max\": 20},"
         "\"height\": {\"default\": 2.5, \"min\": 0, \"max\": 10},"
         "\"lag\": {\"default\": 0.4, \"min\": 0, \"max\": 2}}}");

    static char request[1 << 20];
    double eye[3] = {0};
    double lastTime = 0;
    for (int count = 0; fgets(request, sizeof request, stdin) != NULL; ++count) {
        const double x = number(request, "\"in.player.x\"");
        const double y = number(request, "\"in.player.y\"");
        const double z = number(request, "\"in.player.z\"");
        const double time = number(request, "\"time\"");
        const double lag = number(request, "\"lag\"");
        const double goal[3] = {x, y + number(request, "\"height\""), z + number(request, "\"distance\"")};

        const double kept = count > 0 && lag > 0 ? exp((lastTime - time) / lag) : 0;
        for (int axis = 0; axis < 3; ++axis)
            eye[axis] = goal[axis] + (eye[axis] - goal[axis]) * kept;
        lastTime = time;
        printf("{\"eye\": [%.9g, %.9g, %.9g], \"look_at\": [%.9g, %.9g, %.9g], \"fov\": 50}\n", eye[0],
               eye[1], eye[2], x, y + 1, z);
    }
    return 0;
}

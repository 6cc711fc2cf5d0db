/* Stands in for the rest of the game: the player's task, and a boss that does as `script` says. */
#include "camera.h"

enum { SET_PITCH = 1, ADD_PITCH };

/* What the game has no place for. The profile writes it. */
struct Script {
    Vec4 player_position, move_transfer, free_eye, free_look_at, quake_size;
    s32 camera_exists, player_walks;
    s32 set_scheme, rand_skip, set_move_transfer, set_pitch, set_rot_x_limit, set_mode, free_cam;
    s32 set_init_lock, quake, off, boss_dies;
    float pitch, rot_x_limit, mode_range, death_distance, death_height;
} script = {.player_position.w = 1, .move_transfer.w = 1, .free_eye.w = 1, .free_look_at.w = 1};
CHECK_OFFSET(struct Script, camera_exists, 0x50);
CHECK_OFFSET(struct Script, pitch, 0x84);

static SystemData system_object;
static SaveData save_object;
static Player kite = {.body.position.w = 1};
static BossCam boss_cam_object = {.transfer.w = 1};

SystemData* PLACED(system_data) = &system_object;
SaveData* PLACED(save_data) = &save_object;
Player* PLACED(player) = &kite;
BossCam* boss_cam __asm__("cmn_bossCam__10ccIBossEff") = &boss_cam_object;

Boss boss = {.body.position.w = 1};
float walk_reference; /* The heading from which the left stick is measured. */
u32 draws_made;       /* The stub for random_draw() counts here. */

static s32 stick_lever(u8 power) {
    if (power < 64)
        return 0;
    return power < 128 ? 3 * (power - 64) / 2 + 32 : power;
}

static float walking_speed(s32 lever) {
    if (lever > 230)
        return lever / 255.0f * player->run_speed;
    return smaller(lever / 140.0f, 0x1.4cccccp+0f /* 1.3 */) * 0x1.8cccccp+1f /* 3.1 */;
}

static void player_step(const Pad* pad) {
    Character* body = &player->body;
    walk_reference = camera_heading(camera_id);
    player->step.x = player->step.y = 0;
    const s32 lever = stick_lever(pad->left_power);
    if (lever != 0) {
        body->rotation.z = angle_from_16(angle_to_16(walk_reference) - angle_to_16(PI + pad->left_angle));
        const float speed = walking_speed(lever);
        player->step.x = speed * sine(body->rotation.z);
        player->step.y = -speed * cosine(body->rotation.z);
    }

    if (script.player_walks) {
        body->position.x += player->step.x;
        body->position.y += player->step.y;
    } else {
        vu0_copy(&body->position, &script.player_position);
    }
}

/* These act whenever the camera exists, even after it has stopped running. */
static void script_command_camera(BossCam* cam) {
    if (script.set_move_transfer)
        vu0_copy(&cam->move_transfer, &script.move_transfer);
    if (script.set_pitch)
        cam->pitch = script.set_pitch == ADD_PITCH ? cam->pitch + script.pitch : script.pitch;
    if (script.set_rot_x_limit) {
        cam->pitch_base = script.rot_x_limit;
        cam->pitch_span = 1 - script.rot_x_limit;
    }
    if (script.set_mode)
        boss_cam_set_mode(cam, script.set_mode, script.mode_range);
    if (script.free_cam && cam->mode == MODE_FREE) {
        vu0_copy(&cam->pos, &script.free_eye);
        vu0_copy(&cam->view, &script.free_look_at);
    }
    if (script.set_init_lock)
        cam->init_lock = true;
    if (script.quake)
        boss_cam_quake(cam, &script.quake_size);
}

static void boss_main(void) {
    boss.cam = script.camera_exists ? boss_cam : NULL;
    if (script.rand_skip)
        draws_made += script.rand_skip;
    if (boss.cam)
        script_command_camera(boss.cam);
    if (script.off)
        boss_camera_off(&boss);
    if (script.boss_dies)
        boss_begin_death(&boss, script.death_distance, script.death_height);
    if (boss.cam && boss.running)
        boss_cam_main(boss.cam);
}

void fight_start(void) {
    cameras_start();
    boss_cam_construct(boss_cam, &boss_cam->transfer, &boss.body.position);
    boss.running = script.camera_exists;
    if (!boss.running)
        camera_change(FIELD_CAMERA);
}

/* The player's task comes first, so for cameras 2 and 3 the matrices are a frame behind. */
void fight_frame(void) {
    if (script.set_scheme >= 0)
        save_data->scheme = script.set_scheme;
    camera_change(camera_id); /* An edit may have changed the number alone. */
    player_step(&system_data->pad);
    if (camera_id == FIELD_CAMERA)
        field_camera_follow(&system_data->pad);
    camera_build_matrices();
    boss_main();
}

/* The globals are where .hack//Infection (SLUS_202.67) has them. */
SECTIONS {
    .system_data   0x003788E0 : SUBALIGN(4) { *(.game.system_data) }
    .active_camera 0x0037896C : SUBALIGN(4) { *(.game.active_camera) }
    .camera_id     0x0037897C : SUBALIGN(4) { *(.game.camera_id) }
    .save_data     0x003789D8 : SUBALIGN(4) { *(.game.save_data) }
    .screen        0x00379B3C : SUBALIGN(4) { *(.game.screen) }
    .cameras       0x00383CE0 : { *(.game.cameras) }
    .player        0x00730300 : { *(.game.player) }
}

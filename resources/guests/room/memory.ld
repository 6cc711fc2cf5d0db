/* The globals are where Rugrats: Search for Reptar (SLUS_006.50) has them. */
SECTIONS {
    .sines            0x800BCD50 : { *(.game.sines) }
    .reciprocal_roots 0x800BD584 : { *(.game.reciprocal_roots) }
    .aim_height       0x800C3F58 : { *(.game.aim_height) }
    .eye_height       0x800C3F5C : { *(.game.eye_height) }
    .look_lift        0x800C3F60 : { *(.game.look_lift) }
    .last_byte        0x800C4410 : { *(.game.last_byte) }
    .lead_speed       0x800C4A38 : { *(.game.lead_speed) }
    .flags            0x800C4A3C : { *(.game.flags) }
    .follow_distance  0x800C4A4C : { *(.game.follow_distance) }
    .swing_timer      0x800C4A58 : { *(.game.swing_timer) }
    .lead             0x800C4A5C : { *(.game.lead) }
    .farthest_reach   0x800C4A68 : { *(.game.farthest_reach) }
    .rooms            0x800C4A8C : { *(.game.rooms) }
    .room_count       0x800C4A9C : { *(.game.room_count) }
    .level            0x800C5678 : { *(.game.level) }
    .pad              0x800CDA18 : { *(.game.pad) }
    .glance           0x800DE430 : { *(.game.glance) }
    .target           0x800DE440 : { *(.game.target) }
    .camera           0x800DE460 : { *(.game.camera) }
    .spring           0x800DE530 : { *(.game.spring) }
    .player           0x800E2B48 : { *(.game.player) }
}

/* The globals are where Super Smash Bros. Melee (NTSC 1.02) has them. */
SECTIONS {
    .text : { *(.text.entry) *(.text*) }
    .rodata : { *(.rodata*) }
    .data : { *(.data*) }
    .bss : { *(.bss*) *(COMMON) }

    .view_descriptor 0x803BCB64 : { *(.game.view_descriptor) }
    .weights         0x803BCB9C : { *(.game.weights) }
    .tuning          0x803BCCA0 : { *(.game.tuning) }
    .camera          0x80452C68 : { *(.game.camera) }
    .frame_counter   0x80479D58 : { *(.game.frame_counter) }
    .stage           0x8049E6C8 : { *(.game.stage) }
    .pads            0x804C20BC : { *(.game.pads) }
    .free_subjects   0x804D6458 : { *(.game.free_subjects) }
    .subject_pool    0x804D645C : { *(.game.subject_pool) }
    .oldest_subject  0x804D6460 : { *(.game.oldest_subject) }
    .copy_view       0x804D6464 : { *(.game.copy_view) }
    .newest_subject  0x804D6468 : { *(.game.newest_subject) }

    /DISCARD/ : { *(.comment) *(.eh_frame) *(.PPC.EMB.apuinfo) }
}

SECTIONS {
    .text : { *(.text.entry) *(.text*) }
    .rodata : { *(.rodata*) }
    .data : { *(.data*) }
    .sdata : { _gp = . + 0x7FF0; *(.sdata*) *(.lit4) *(.lit8) *(.sbss*) *(.scommon) }
    .bss : { *(.bss*) *(COMMON) }
    /* These would make a stray segment at 0x400000. */
    /DISCARD/ : { *(.MIPS.abiflags) *(.reginfo) }
}

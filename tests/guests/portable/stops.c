/* Functions that cannot finish, and some for stubs to replace. */

#ifdef __mips__
#define BY_CPU(mips, powerPc) mips
#else
#define BY_CPU(mips, powerPc) powerPc
#endif

char buffer[64] __attribute__((aligned(8)));

int peek(const volatile int* address) {
    return *address;
}

void poke(volatile int* address, int value) {
    *address = value;
}

/* The Gekko minds the alignment only of floats. */
void misaligned(void) {
    __asm__ volatile(BY_CPU("lw $2, 1(%0)", "lfs 1, 1(%0)") : : BY_CPU("r", "b")(buffer));
}

void unknown(void) {
    __asm__ volatile(BY_CPU(".word 0x74000000", ".long 0"));
}

void systemCall(void) {
    __asm__ volatile(BY_CPU("syscall", "sc"));
}

void trap(void) {
    __asm__ volatile(BY_CPU("break", "trap"));
}

void spin(void) {
    for (;;) {
    }
}

void scribble(void) {
    for (;;)
        *(volatile char*)buffer = 1;
}

/* The sum keeps it from being a tail call. */
int callThrough(int (*function)(int, int, int), int a, int b, int c) {
    return function(a, b, c) + 1;
}

__attribute__((noipa)) int replaced(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j) {
    return a + b + c + d + e + f + g + h + i + j;
}

int callsReplaced(void) {
    return replaced(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) + 1;
}

#ifdef __mips__

void overflow(int large) {
    __asm__ volatile("add $2, %0, %0" : : "r"(large));
}

/* bios(a, b, c, number), as the PS1's libraries do it. */
__asm__(".globl bios\n.set push\n.set noreorder\nbios: li $10, 0xA0\njr $10\nmove $9, $7\n.set pop");

#endif

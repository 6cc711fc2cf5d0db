find_program(CAMSCOPE_MIPS_CC mipsel-linux-gnu-gcc)
find_program(CAMSCOPE_POWERPC_CC powerpc-linux-gnu-gcc)
set(camscope_can_build_guests ON)
if(NOT CAMSCOPE_MIPS_CC OR NOT CAMSCOPE_POWERPC_CC)
    set(camscope_can_build_guests OFF)
    message(STATUS "mipsel-linux-gnu-gcc or powerpc-linux-gnu-gcc is missing, so the demo guests are left out")
endif()

# Builds the freestanding C program OUTPUT for CONSOLE, which is ps1, ps2 or gamecube. Only the GameCube
# links libgcc, for the routines by which -Os saves registers: its MIPS build uses instructions that neither
# PlayStation has. With DEFAULT_LAYOUT, a MIPS program is linked without our script.
function(camscope_guest output)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DEFAULT_LAYOUT" "CONSOLE;ENTRY;ADDRESS" "SOURCES;DEPENDS;OPTIONS")
    set(mips ${CAMSCOPE_MIPS_CC} -mno-abicalls -G0)
    if(NOT arg_DEFAULT_LAYOUT)
        list(APPEND mips -T ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/mips.ld)
    endif()
    set(ps1 ${mips} -march=r3000 -mabi=32 -mfp32 -msoft-float)
    set(ps2 ${mips} -march=r5900 -mabi=eabi -mgp64 -mlong32 -msingle-float -mno-llsc)
    set(gamecube ${CAMSCOPE_POWERPC_CC} -mcpu=750 -meabi -msdata=eabi -Wa,-mgekko)
    set(gamecube_libraries -lgcc)
    set(ps1_address 0x80010000)
    set(ps2_address 0x100000)
    set(gamecube_address 0x80003100)
    if(NOT arg_ADDRESS)
        set(arg_ADDRESS ${${arg_CONSOLE}_address})
    endif()
    add_custom_command(OUTPUT ${output}
        COMMAND ${${arg_CONSOLE}} -std=gnu11 -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib -static -fno-pic
            -no-pie -fno-stack-protector -fno-asynchronous-unwind-tables -fno-math-errno -ffp-contract=off
            -Wl,--build-id=none,-N,-e,${arg_ENTRY},--no-warn-rwx-segments,-Ttext=${arg_ADDRESS}
            ${arg_OPTIONS} ${arg_SOURCES} ${${arg_CONSOLE}_libraries} -o ${output}
        DEPENDS ${arg_SOURCES} ${arg_DEPENDS} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/mips.ld
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        VERBATIM
    )
endfunction()

# Builds guests/NAME.elf from the C in guests/FOLDER, and appends that path to the list `guests`.
function(camscope_demo_guest name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;CONSOLE;ENTRY" "OPTIONS")
    set(root ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(folder ${root}/${arg_FOLDER})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
    # Users read these programs' disassembly, so each function stays whole and keeps its name and its caller.
    set(readable -fno-inline -fno-ipa-cp -fno-ipa-sra -fno-ipa-icf -fno-partial-inlining
        -fno-optimize-sibling-calls -fno-reorder-blocks-and-partition -fno-tree-loop-distribute-patterns)
    camscope_guest(${CMAKE_CURRENT_BINARY_DIR}/guests/${name}.elf CONSOLE ${arg_CONSOLE} ENTRY ${arg_ENTRY}
        SOURCES ${sources} ${root}/runtime.c
        DEPENDS ${headers} ${root}/guest.h ${folder}/memory.ld
        OPTIONS -I${root} -T${folder}/memory.ld -Wl,-z,max-page-size=256 ${readable} ${arg_OPTIONS})
    set(guests ${guests} guests/${name}.elf PARENT_SCOPE)
endfunction()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/guests)
camscope_demo_guest(match FOLDER match CONSOLE gamecube ENTRY power_on OPTIONS -msdata=none -G0 -fno-merge-constants)
camscope_demo_guest(boss FOLDER boss CONSOLE ps2 ENTRY fight_frame)
camscope_demo_guest(bug FOLDER boss CONSOLE ps2 ENTRY fight_frame OPTIONS -DPLANTED_BUG)
camscope_demo_guest(room FOLDER room CONSOLE ps1 ENTRY level_frame OPTIONS -fwrapv)

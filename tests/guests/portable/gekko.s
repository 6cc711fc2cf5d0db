# What neither the instruction tables nor GCC's code covers. Each function is given the address of 64 bytes that
# count up from 0x80, and machine_test.cpp has the results.

.macro function name
    .globl \name
\name:
.endm

function countsDown
    li r3, 0
    li r4, 5
    mtctr r4
1:  addi r3, r3, 1
    cmpwi cr6, r3, 3
    bdnzf 4*cr6+eq, 1b
    mfctr r4
    slwi r3, r3, 4
    or r3, r3, r4
    bdzlr
    addi r3, r3, 0x100
    bdzlr
    trap

# Bits 0 to 3 start as 0011, and each operation goes through its truth table into a field of its own.
.macro truthTable operation, field
    \operation 4*\field, 0, 1
    \operation 4*\field+1, 0, 2
    \operation 4*\field+2, 2, 0
    \operation 4*\field+3, 2, 3
.endm

function combinesConditions
    lis r3, 0x3000
    mtcr r3
    truthTable crand, 1
    truthTable crandc, 2
    truthTable creqv, 3
    truthTable crnand, 4
    truthTable crnor, 5
    truthTable crorc, 6
    truthTable crxor, 7
    mfcr r3
    blr

function movesConditions
    lis r3, 0x1234
    ori r3, r3, 0x5678
    mtcrf 0xC1, r3
    mcrf cr2, cr7
    lis r4, 0xA000
    mtxer r4
    mcrxr cr3
    mcrxr cr4
    mfcr r3
    blr

function updates
    mr r6, r3
    li r4, 3
    lbzu r5, 1(r3)
    lhaux r5, r3, r4
    stwu r5, 4(r3)
    lfsux f1, r3, r0
    stfdu f1, 8(r3)
    lwz r5, 8(r6)
    subf r3, r6, r3
    slwi r5, r5, 8
    or r3, r3, r5
    blr

function reversesBytes
    lwbrx r4, 0, r3
    stw r4, 0(r3)
    lhbrx r4, 0, r3
    sth r4, 0(r3)
    lwz r4, 0(r3)
    stwbrx r4, 0, r3
    li r4, 0x1234
    sthbrx r4, 0, r3
    lwz r3, 0(r3)
    blr

function movesMany
    lmw r29, 4(r3)
    stmw r30, 32(r3)
    lwz r3, 34(r3)
    blr

function movesStrings
    lswi r5, r3, 6
    li r4, 7
    mtxer r4
    li r4, 17
    stswx r5, r3, r4
    lwz r3, 21(r3)
    blr

function zeroesBlock
    li r4, 45
    dcbz r3, r4
    lhz r4, 31(r3)
    lhz r3, 62(r3)
    or r3, r3, r4
    blr

# Loads -126 and -125 as s8, and stores them as s16 times 4.
function quantises
    li r4, 0x0207
    mtgqr 6, r4
    li r4, 2
    psq_lux f1, r3, r4, 0, 4
    psq_stu f1, 6(r3), 0, 6
    lwz r3, 0(r3)
    blr

function storesInteger
    psq_lx f1, r0, r3, 1, 2
    ps_sum0 f1, f1, f1, f1
    fctiwz f1, f1
    stfiwx f1, 0, r3
    lwz r3, 0(r3)
    blr

# 128 / 129 is 0x3F7E03F8 and a little more.
function roundsUp
    mtfsfi 7, 2
    psq_l f1, 0(r3), 0, 2
    ps_merge11 f2, f1, f1
    fdivs f1, f1, f2
    stfs f1, 0(r3)
    lwz r3, 0(r3)
    blr

function roundsUpAndTraps
    mtfsb1 30
    trap

#include "textflag.h"

// func differingAVX2(dst *int32, a, b *float32, wanted *uint16, length int) (count int)
TEXT ·differingAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ wanted+24(FP), R10
	MOVQ length+32(FP), CX
	XORQ AX, AX
	XORQ R8, R8

sixteen:
	VMOVDQU (SI)(AX*4), Y0
	VMOVDQU 32(SI)(AX*4), Y1
	VPCMPEQD (DX)(AX*4), Y0, Y0
	VPCMPEQD 32(DX)(AX*4), Y1, Y1
	VMOVMSKPS Y0, BX
	VMOVMSKPS Y1, R9
	SHLL $8, R9
	ORL R9, BX
	NOTL BX
	MOVWLZX (R10), R9
	ADDQ $2, R10
	ANDL R9, BX
	JZ next

bit:
	BSFL BX, R9
	ADDL AX, R9
	MOVL R9, (DI)(R8*4)
	INCQ R8
	LEAL -1(BX), R9
	ANDL R9, BX
	JNZ bit

next:
	ADDQ $16, AX
	CMPQ AX, CX
	JLT sixteen
	MOVQ R8, count+40(FP)
	VZEROUPPER
	RET

package classfile

// The instruction set, in opcode order (JVMS §7).
const (
	OpNop             Opcode = 0x00
	OpAconstNull      Opcode = 0x01
	OpIconstM1        Opcode = 0x02
	OpIconst0         Opcode = 0x03
	OpIconst1         Opcode = 0x04
	OpIconst2         Opcode = 0x05
	OpIconst3         Opcode = 0x06
	OpIconst4         Opcode = 0x07
	OpIconst5         Opcode = 0x08
	OpLconst0         Opcode = 0x09
	OpLconst1         Opcode = 0x0a
	OpFconst0         Opcode = 0x0b
	OpFconst1         Opcode = 0x0c
	OpFconst2         Opcode = 0x0d
	OpDconst0         Opcode = 0x0e
	OpDconst1         Opcode = 0x0f
	OpBipush          Opcode = 0x10
	OpSipush          Opcode = 0x11
	OpLdc             Opcode = 0x12
	OpLdcW            Opcode = 0x13
	OpLdc2W           Opcode = 0x14
	OpIload           Opcode = 0x15
	OpLload           Opcode = 0x16
	OpFload           Opcode = 0x17
	OpDload           Opcode = 0x18
	OpAload           Opcode = 0x19
	OpIload0          Opcode = 0x1a
	OpIload1          Opcode = 0x1b
	OpIload2          Opcode = 0x1c
	OpIload3          Opcode = 0x1d
	OpLload0          Opcode = 0x1e
	OpLload1          Opcode = 0x1f
	OpLload2          Opcode = 0x20
	OpLload3          Opcode = 0x21
	OpFload0          Opcode = 0x22
	OpFload1          Opcode = 0x23
	OpFload2          Opcode = 0x24
	OpFload3          Opcode = 0x25
	OpDload0          Opcode = 0x26
	OpDload1          Opcode = 0x27
	OpDload2          Opcode = 0x28
	OpDload3          Opcode = 0x29
	OpAload0          Opcode = 0x2a
	OpAload1          Opcode = 0x2b
	OpAload2          Opcode = 0x2c
	OpAload3          Opcode = 0x2d
	OpIaload          Opcode = 0x2e
	OpLaload          Opcode = 0x2f
	OpFaload          Opcode = 0x30
	OpDaload          Opcode = 0x31
	OpAaload          Opcode = 0x32
	OpBaload          Opcode = 0x33
	OpCaload          Opcode = 0x34
	OpSaload          Opcode = 0x35
	OpIstore          Opcode = 0x36
	OpLstore          Opcode = 0x37
	OpFstore          Opcode = 0x38
	OpDstore          Opcode = 0x39
	OpAstore          Opcode = 0x3a
	OpIstore0         Opcode = 0x3b
	OpIstore1         Opcode = 0x3c
	OpIstore2         Opcode = 0x3d
	OpIstore3         Opcode = 0x3e
	OpLstore0         Opcode = 0x3f
	OpLstore1         Opcode = 0x40
	OpLstore2         Opcode = 0x41
	OpLstore3         Opcode = 0x42
	OpFstore0         Opcode = 0x43
	OpFstore1         Opcode = 0x44
	OpFstore2         Opcode = 0x45
	OpFstore3         Opcode = 0x46
	OpDstore0         Opcode = 0x47
	OpDstore1         Opcode = 0x48
	OpDstore2         Opcode = 0x49
	OpDstore3         Opcode = 0x4a
	OpAstore0         Opcode = 0x4b
	OpAstore1         Opcode = 0x4c
	OpAstore2         Opcode = 0x4d
	OpAstore3         Opcode = 0x4e
	OpIastore         Opcode = 0x4f
	OpLastore         Opcode = 0x50
	OpFastore         Opcode = 0x51
	OpDastore         Opcode = 0x52
	OpAastore         Opcode = 0x53
	OpBastore         Opcode = 0x54
	OpCastore         Opcode = 0x55
	OpSastore         Opcode = 0x56
	OpPop             Opcode = 0x57
	OpPop2            Opcode = 0x58
	OpDup             Opcode = 0x59
	OpDupX1           Opcode = 0x5a
	OpDupX2           Opcode = 0x5b
	OpDup2            Opcode = 0x5c
	OpDup2X1          Opcode = 0x5d
	OpDup2X2          Opcode = 0x5e
	OpSwap            Opcode = 0x5f
	OpIadd            Opcode = 0x60
	OpLadd            Opcode = 0x61
	OpFadd            Opcode = 0x62
	OpDadd            Opcode = 0x63
	OpIsub            Opcode = 0x64
	OpLsub            Opcode = 0x65
	OpFsub            Opcode = 0x66
	OpDsub            Opcode = 0x67
	OpImul            Opcode = 0x68
	OpLmul            Opcode = 0x69
	OpFmul            Opcode = 0x6a
	OpDmul            Opcode = 0x6b
	OpIdiv            Opcode = 0x6c
	OpLdiv            Opcode = 0x6d
	OpFdiv            Opcode = 0x6e
	OpDdiv            Opcode = 0x6f
	OpIrem            Opcode = 0x70
	OpLrem            Opcode = 0x71
	OpFrem            Opcode = 0x72
	OpDrem            Opcode = 0x73
	OpIneg            Opcode = 0x74
	OpLneg            Opcode = 0x75
	OpFneg            Opcode = 0x76
	OpDneg            Opcode = 0x77
	OpIshl            Opcode = 0x78
	OpLshl            Opcode = 0x79
	OpIshr            Opcode = 0x7a
	OpLshr            Opcode = 0x7b
	OpIushr           Opcode = 0x7c
	OpLushr           Opcode = 0x7d
	OpIand            Opcode = 0x7e
	OpLand            Opcode = 0x7f
	OpIor             Opcode = 0x80
	OpLor             Opcode = 0x81
	OpIxor            Opcode = 0x82
	OpLxor            Opcode = 0x83
	OpIinc            Opcode = 0x84
	OpI2l             Opcode = 0x85
	OpI2f             Opcode = 0x86
	OpI2d             Opcode = 0x87
	OpL2i             Opcode = 0x88
	OpL2f             Opcode = 0x89
	OpL2d             Opcode = 0x8a
	OpF2i             Opcode = 0x8b
	OpF2l             Opcode = 0x8c
	OpF2d             Opcode = 0x8d
	OpD2i             Opcode = 0x8e
	OpD2l             Opcode = 0x8f
	OpD2f             Opcode = 0x90
	OpI2b             Opcode = 0x91
	OpI2c             Opcode = 0x92
	OpI2s             Opcode = 0x93
	OpLcmp            Opcode = 0x94
	OpFcmpl           Opcode = 0x95
	OpFcmpg           Opcode = 0x96
	OpDcmpl           Opcode = 0x97
	OpDcmpg           Opcode = 0x98
	OpIfeq            Opcode = 0x99
	OpIfne            Opcode = 0x9a
	OpIflt            Opcode = 0x9b
	OpIfge            Opcode = 0x9c
	OpIfgt            Opcode = 0x9d
	OpIfle            Opcode = 0x9e
	OpIfIcmpeq        Opcode = 0x9f
	OpIfIcmpne        Opcode = 0xa0
	OpIfIcmplt        Opcode = 0xa1
	OpIfIcmpge        Opcode = 0xa2
	OpIfIcmpgt        Opcode = 0xa3
	OpIfIcmple        Opcode = 0xa4
	OpIfAcmpeq        Opcode = 0xa5
	OpIfAcmpne        Opcode = 0xa6
	OpGoto            Opcode = 0xa7
	OpJsr             Opcode = 0xa8
	OpRet             Opcode = 0xa9
	OpTableswitch     Opcode = 0xaa
	OpLookupswitch    Opcode = 0xab
	OpIreturn         Opcode = 0xac
	OpLreturn         Opcode = 0xad
	OpFreturn         Opcode = 0xae
	OpDreturn         Opcode = 0xaf
	OpAreturn         Opcode = 0xb0
	OpReturn          Opcode = 0xb1
	OpGetstatic       Opcode = 0xb2
	OpPutstatic       Opcode = 0xb3
	OpGetfield        Opcode = 0xb4
	OpPutfield        Opcode = 0xb5
	OpInvokevirtual   Opcode = 0xb6
	OpInvokespecial   Opcode = 0xb7
	OpInvokestatic    Opcode = 0xb8
	OpInvokeinterface Opcode = 0xb9
	OpInvokedynamic   Opcode = 0xba
	OpNew             Opcode = 0xbb
	OpNewarray        Opcode = 0xbc
	OpAnewarray       Opcode = 0xbd
	OpArraylength     Opcode = 0xbe
	OpAthrow          Opcode = 0xbf
	OpCheckcast       Opcode = 0xc0
	OpInstanceof      Opcode = 0xc1
	OpMonitorenter    Opcode = 0xc2
	OpMonitorexit     Opcode = 0xc3
	OpWide            Opcode = 0xc4
	OpMultianewarray  Opcode = 0xc5
	OpIfnull          Opcode = 0xc6
	OpIfnonnull       Opcode = 0xc7
	OpGotoW           Opcode = 0xc8
	OpJsrW            Opcode = 0xc9
)

// opcodes is the one description of the instruction set (JVMS §6.5). Stack
// kinds and slot counts are derived from the words of each effect.
var opcodes = [256]OpcodeInfo{
	OpNop:             row("nop", NoOperands, "", ""),
	OpAconstNull:      row("aconst_null", NoOperands, "", "null"),
	OpIconstM1:        row("iconst_m1", NoOperands, "", "int"),
	OpIconst0:         row("iconst_0", NoOperands, "", "int"),
	OpIconst1:         row("iconst_1", NoOperands, "", "int"),
	OpIconst2:         row("iconst_2", NoOperands, "", "int"),
	OpIconst3:         row("iconst_3", NoOperands, "", "int"),
	OpIconst4:         row("iconst_4", NoOperands, "", "int"),
	OpIconst5:         row("iconst_5", NoOperands, "", "int"),
	OpLconst0:         row("lconst_0", NoOperands, "", "long"),
	OpLconst1:         row("lconst_1", NoOperands, "", "long"),
	OpFconst0:         row("fconst_0", NoOperands, "", "float"),
	OpFconst1:         row("fconst_1", NoOperands, "", "float"),
	OpFconst2:         row("fconst_2", NoOperands, "", "float"),
	OpDconst0:         row("dconst_0", NoOperands, "", "double"),
	OpDconst1:         row("dconst_1", NoOperands, "", "double"),
	OpBipush:          row("bipush", ByteOperand, "", "int"),
	OpSipush:          row("sipush", ShortOperand, "", "int"),
	OpLdc:             row("ldc", NarrowPoolOperand, "", "constant"),
	OpLdcW:            row("ldc_w", PoolOperand, "", "constant"),
	OpLdc2W:           row("ldc2_w", PoolOperand, "", "long or double"),
	OpIload:           row("iload", LocalOperand, "", "int").with(loads),
	OpLload:           row("lload", LocalOperand, "", "long").with(loads),
	OpFload:           row("fload", LocalOperand, "", "float").with(loads),
	OpDload:           row("dload", LocalOperand, "", "double").with(loads),
	OpAload:           row("aload", LocalOperand, "", "reference").with(loads),
	OpIload0:          row("iload_0", ImplicitLocal, "", "int").with(loads),
	OpIload1:          row("iload_1", ImplicitLocal, "", "int").with(loads),
	OpIload2:          row("iload_2", ImplicitLocal, "", "int").with(loads),
	OpIload3:          row("iload_3", ImplicitLocal, "", "int").with(loads),
	OpLload0:          row("lload_0", ImplicitLocal, "", "long").with(loads),
	OpLload1:          row("lload_1", ImplicitLocal, "", "long").with(loads),
	OpLload2:          row("lload_2", ImplicitLocal, "", "long").with(loads),
	OpLload3:          row("lload_3", ImplicitLocal, "", "long").with(loads),
	OpFload0:          row("fload_0", ImplicitLocal, "", "float").with(loads),
	OpFload1:          row("fload_1", ImplicitLocal, "", "float").with(loads),
	OpFload2:          row("fload_2", ImplicitLocal, "", "float").with(loads),
	OpFload3:          row("fload_3", ImplicitLocal, "", "float").with(loads),
	OpDload0:          row("dload_0", ImplicitLocal, "", "double").with(loads),
	OpDload1:          row("dload_1", ImplicitLocal, "", "double").with(loads),
	OpDload2:          row("dload_2", ImplicitLocal, "", "double").with(loads),
	OpDload3:          row("dload_3", ImplicitLocal, "", "double").with(loads),
	OpAload0:          row("aload_0", ImplicitLocal, "", "reference").with(loads),
	OpAload1:          row("aload_1", ImplicitLocal, "", "reference").with(loads),
	OpAload2:          row("aload_2", ImplicitLocal, "", "reference").with(loads),
	OpAload3:          row("aload_3", ImplicitLocal, "", "reference").with(loads),
	OpIaload:          row("iaload", NoOperands, "int[], index", "int"),
	OpLaload:          row("laload", NoOperands, "long[], index", "long"),
	OpFaload:          row("faload", NoOperands, "float[], index", "float"),
	OpDaload:          row("daload", NoOperands, "double[], index", "double"),
	OpAaload:          row("aaload", NoOperands, "reference[], index", "reference"),
	OpBaload:          row("baload", NoOperands, "byte[], index", "int"),
	OpCaload:          row("caload", NoOperands, "char[], index", "int"),
	OpSaload:          row("saload", NoOperands, "short[], index", "int"),
	OpIstore:          row("istore", LocalOperand, "int", "").with(stores),
	OpLstore:          row("lstore", LocalOperand, "long", "").with(stores),
	OpFstore:          row("fstore", LocalOperand, "float", "").with(stores),
	OpDstore:          row("dstore", LocalOperand, "double", "").with(stores),
	OpAstore:          row("astore", LocalOperand, "reference", "").with(stores),
	OpIstore0:         row("istore_0", ImplicitLocal, "int", "").with(stores),
	OpIstore1:         row("istore_1", ImplicitLocal, "int", "").with(stores),
	OpIstore2:         row("istore_2", ImplicitLocal, "int", "").with(stores),
	OpIstore3:         row("istore_3", ImplicitLocal, "int", "").with(stores),
	OpLstore0:         row("lstore_0", ImplicitLocal, "long", "").with(stores),
	OpLstore1:         row("lstore_1", ImplicitLocal, "long", "").with(stores),
	OpLstore2:         row("lstore_2", ImplicitLocal, "long", "").with(stores),
	OpLstore3:         row("lstore_3", ImplicitLocal, "long", "").with(stores),
	OpFstore0:         row("fstore_0", ImplicitLocal, "float", "").with(stores),
	OpFstore1:         row("fstore_1", ImplicitLocal, "float", "").with(stores),
	OpFstore2:         row("fstore_2", ImplicitLocal, "float", "").with(stores),
	OpFstore3:         row("fstore_3", ImplicitLocal, "float", "").with(stores),
	OpDstore0:         row("dstore_0", ImplicitLocal, "double", "").with(stores),
	OpDstore1:         row("dstore_1", ImplicitLocal, "double", "").with(stores),
	OpDstore2:         row("dstore_2", ImplicitLocal, "double", "").with(stores),
	OpDstore3:         row("dstore_3", ImplicitLocal, "double", "").with(stores),
	OpAstore0:         row("astore_0", ImplicitLocal, "reference", "").with(stores),
	OpAstore1:         row("astore_1", ImplicitLocal, "reference", "").with(stores),
	OpAstore2:         row("astore_2", ImplicitLocal, "reference", "").with(stores),
	OpAstore3:         row("astore_3", ImplicitLocal, "reference", "").with(stores),
	OpIastore:         row("iastore", NoOperands, "int[], index, int", ""),
	OpLastore:         row("lastore", NoOperands, "long[], index, long", ""),
	OpFastore:         row("fastore", NoOperands, "float[], index, float", ""),
	OpDastore:         row("dastore", NoOperands, "double[], index, double", ""),
	OpAastore:         row("aastore", NoOperands, "reference[], index, reference", ""),
	OpBastore:         row("bastore", NoOperands, "byte[], index, int", ""),
	OpCastore:         row("castore", NoOperands, "char[], index, int", ""),
	OpSastore:         row("sastore", NoOperands, "short[], index, int", ""),
	OpPop:             row("pop", NoOperands, "a", "").with(shuffles),
	OpPop2:            row("pop2", NoOperands, "a, b", "").with(shuffles),
	OpDup:             row("dup", NoOperands, "a", "a, a").with(shuffles),
	OpDupX1:           row("dup_x1", NoOperands, "a, b", "b, a, b").with(shuffles),
	OpDupX2:           row("dup_x2", NoOperands, "a, b, c", "c, a, b, c").with(shuffles),
	OpDup2:            row("dup2", NoOperands, "a, b", "a, b, a, b").with(shuffles),
	OpDup2X1:          row("dup2_x1", NoOperands, "a, b, c", "b, c, a, b, c").with(shuffles),
	OpDup2X2:          row("dup2_x2", NoOperands, "a, b, c, d", "c, d, a, b, c, d").with(shuffles),
	OpSwap:            row("swap", NoOperands, "a, b", "b, a").with(shuffles),
	OpIadd:            row("iadd", NoOperands, "int, int", "int"),
	OpLadd:            row("ladd", NoOperands, "long, long", "long"),
	OpFadd:            row("fadd", NoOperands, "float, float", "float"),
	OpDadd:            row("dadd", NoOperands, "double, double", "double"),
	OpIsub:            row("isub", NoOperands, "int, int", "int"),
	OpLsub:            row("lsub", NoOperands, "long, long", "long"),
	OpFsub:            row("fsub", NoOperands, "float, float", "float"),
	OpDsub:            row("dsub", NoOperands, "double, double", "double"),
	OpImul:            row("imul", NoOperands, "int, int", "int"),
	OpLmul:            row("lmul", NoOperands, "long, long", "long"),
	OpFmul:            row("fmul", NoOperands, "float, float", "float"),
	OpDmul:            row("dmul", NoOperands, "double, double", "double"),
	OpIdiv:            row("idiv", NoOperands, "int, int", "int"),
	OpLdiv:            row("ldiv", NoOperands, "long, long", "long"),
	OpFdiv:            row("fdiv", NoOperands, "float, float", "float"),
	OpDdiv:            row("ddiv", NoOperands, "double, double", "double"),
	OpIrem:            row("irem", NoOperands, "int, int", "int"),
	OpLrem:            row("lrem", NoOperands, "long, long", "long"),
	OpFrem:            row("frem", NoOperands, "float, float", "float"),
	OpDrem:            row("drem", NoOperands, "double, double", "double"),
	OpIneg:            row("ineg", NoOperands, "int", "int"),
	OpLneg:            row("lneg", NoOperands, "long", "long"),
	OpFneg:            row("fneg", NoOperands, "float", "float"),
	OpDneg:            row("dneg", NoOperands, "double", "double"),
	OpIshl:            row("ishl", NoOperands, "int, int", "int"),
	OpLshl:            row("lshl", NoOperands, "long, int", "long"),
	OpIshr:            row("ishr", NoOperands, "int, int", "int"),
	OpLshr:            row("lshr", NoOperands, "long, int", "long"),
	OpIushr:           row("iushr", NoOperands, "int, int", "int"),
	OpLushr:           row("lushr", NoOperands, "long, int", "long"),
	OpIand:            row("iand", NoOperands, "int, int", "int"),
	OpLand:            row("land", NoOperands, "long, long", "long"),
	OpIor:             row("ior", NoOperands, "int, int", "int"),
	OpLor:             row("lor", NoOperands, "long, long", "long"),
	OpIxor:            row("ixor", NoOperands, "int, int", "int"),
	OpLxor:            row("lxor", NoOperands, "long, long", "long"),
	OpIinc:            row("iinc", IncrementOperands, "", ""),
	OpI2l:             row("i2l", NoOperands, "int", "long"),
	OpI2f:             row("i2f", NoOperands, "int", "float"),
	OpI2d:             row("i2d", NoOperands, "int", "double"),
	OpL2i:             row("l2i", NoOperands, "long", "int"),
	OpL2f:             row("l2f", NoOperands, "long", "float"),
	OpL2d:             row("l2d", NoOperands, "long", "double"),
	OpF2i:             row("f2i", NoOperands, "float", "int"),
	OpF2l:             row("f2l", NoOperands, "float", "long"),
	OpF2d:             row("f2d", NoOperands, "float", "double"),
	OpD2i:             row("d2i", NoOperands, "double", "int"),
	OpD2l:             row("d2l", NoOperands, "double", "long"),
	OpD2f:             row("d2f", NoOperands, "double", "float"),
	OpI2b:             row("i2b", NoOperands, "int", "int"),
	OpI2c:             row("i2c", NoOperands, "int", "int"),
	OpI2s:             row("i2s", NoOperands, "int", "int"),
	OpLcmp:            row("lcmp", NoOperands, "long, long", "int"),
	OpFcmpl:           row("fcmpl", NoOperands, "float, float", "int"),
	OpFcmpg:           row("fcmpg", NoOperands, "float, float", "int"),
	OpDcmpl:           row("dcmpl", NoOperands, "double, double", "int"),
	OpDcmpg:           row("dcmpg", NoOperands, "double, double", "int"),
	OpIfeq:            row("ifeq", BranchOperand, "int", ""),
	OpIfne:            row("ifne", BranchOperand, "int", ""),
	OpIflt:            row("iflt", BranchOperand, "int", ""),
	OpIfge:            row("ifge", BranchOperand, "int", ""),
	OpIfgt:            row("ifgt", BranchOperand, "int", ""),
	OpIfle:            row("ifle", BranchOperand, "int", ""),
	OpIfIcmpeq:        row("if_icmpeq", BranchOperand, "int, int", ""),
	OpIfIcmpne:        row("if_icmpne", BranchOperand, "int, int", ""),
	OpIfIcmplt:        row("if_icmplt", BranchOperand, "int, int", ""),
	OpIfIcmpge:        row("if_icmpge", BranchOperand, "int, int", ""),
	OpIfIcmpgt:        row("if_icmpgt", BranchOperand, "int, int", ""),
	OpIfIcmple:        row("if_icmple", BranchOperand, "int, int", ""),
	OpIfAcmpeq:        row("if_acmpeq", BranchOperand, "reference, reference", ""),
	OpIfAcmpne:        row("if_acmpne", BranchOperand, "reference, reference", ""),
	OpGoto:            row("goto", BranchOperand, "", "").with(endsFlow),
	OpJsr:             row("jsr", BranchOperand, "", "returnAddress").with(endsFlow),
	OpRet:             row("ret", LocalOperand, "", "").with(endsFlow),
	OpTableswitch:     row("tableswitch", TableSwitchOperands, "int", "").with(endsFlow),
	OpLookupswitch:    row("lookupswitch", LookupSwitchOperands, "int", "").with(endsFlow),
	OpIreturn:         row("ireturn", NoOperands, "int", "").with(endsFlow),
	OpLreturn:         row("lreturn", NoOperands, "long", "").with(endsFlow),
	OpFreturn:         row("freturn", NoOperands, "float", "").with(endsFlow),
	OpDreturn:         row("dreturn", NoOperands, "double", "").with(endsFlow),
	OpAreturn:         row("areturn", NoOperands, "reference", "").with(endsFlow),
	OpReturn:          row("return", NoOperands, "", "").with(endsFlow),
	OpGetstatic:       row("getstatic", PoolOperand, "", "value"),
	OpPutstatic:       row("putstatic", PoolOperand, "value", ""),
	OpGetfield:        row("getfield", PoolOperand, "object", "value"),
	OpPutfield:        row("putfield", PoolOperand, "object, value", ""),
	OpInvokevirtual:   row("invokevirtual", PoolOperand, "object, arguments", "result"),
	OpInvokespecial:   row("invokespecial", PoolOperand, "object, arguments", "result"),
	OpInvokestatic:    row("invokestatic", PoolOperand, "arguments", "result"),
	OpInvokeinterface: row("invokeinterface", InterfaceOperands, "object, arguments", "result"),
	OpInvokedynamic:   row("invokedynamic", DynamicOperands, "arguments", "result"),
	OpNew:             row("new", PoolOperand, "", "object"),
	OpNewarray:        row("newarray", ArrayTypeOperand, "length", "array"),
	OpAnewarray:       row("anewarray", PoolOperand, "length", "array"),
	OpArraylength:     row("arraylength", NoOperands, "array", "length"),
	OpAthrow:          row("athrow", NoOperands, "object", "").with(endsFlow),
	OpCheckcast:       row("checkcast", PoolOperand, "reference", "reference"),
	OpInstanceof:      row("instanceof", PoolOperand, "reference", "int"),
	OpMonitorenter:    row("monitorenter", NoOperands, "object", ""),
	OpMonitorexit:     row("monitorexit", NoOperands, "object", ""),
	OpWide:            row("wide", WidePrefix, "", ""),
	OpMultianewarray:  row("multianewarray", MultiArrayOperands, "lengths", "array"),
	OpIfnull:          row("ifnull", BranchOperand, "reference", ""),
	OpIfnonnull:       row("ifnonnull", BranchOperand, "reference", ""),
	OpGotoW:           row("goto_w", WideBranchOperand, "", "").with(endsFlow),
	OpJsrW:            row("jsr_w", WideBranchOperand, "", "returnAddress").with(endsFlow),
}

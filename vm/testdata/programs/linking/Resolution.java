/** Resolving classes, fields and methods, and access control (JVMS 5.4.3 and 5.4.4). */
public class Resolution {
    public static void main(String[] args) {
        Scenario.run("classes", """
            package class p/Hid | abstract class Abs | interface I
            class T | const gone class [[LGone; | const hid class [Lp/Hid; | const vm class jdk/internal/misc/VM
            try make Gone | try iconst_1; anewarray Gone | try ldc gone | try ldc hid | try ldc vm
            try aconst_null; checkcast Lost; pop; aconst_null | try aconst_null; instanceof Lost; box | try ldc x; instanceof Lost; box
            try iconst_1; iconst_1; multianewarray [[LNone;
            try make p/Hid | try make Abs | try make I | try make java/lang/Class
            try make java/lang/AbstractStringBuilder
            try invokestatic jdk/internal/misc/VM.isBooted()Z; box
            try ldc x; checkcast [LAbs;
            """);
        Scenario.run("fields", """
            interface I | field static final c I
            class p/A implements I | field i I | field static s I | field private pri I | field protected pro I | field package pack I
            field protected static pros I | field final fin I | field static final sfin I
            class p/B extends p/A
            class U
            try getstatic p/B.none:I; box | try getstatic p/B.s:LGone; | try getstatic p/B.i:I; box | try make p/B; getfield p/B.s:I; box
            try aconst_null; getfield p/B.none:I; box | try getstatic p/B.c:I; box | try iconst_1; putstatic p/B.c:I; aconst_null
            try make p/B; getfield p/B.pri:I; box | try make p/B; getfield p/B.pro:I; box | try make p/B; getfield p/B.pack:I; box
            try getstatic p/B.pros:I; box | try getstatic p/B.pri:I; box
            try make p/B; iconst_1; putfield p/B.fin:I; aconst_null | try iconst_1; putstatic p/B.sfin:I; aconst_null
            try make p/B; iconst_1; putfield p/B.sfin:I; aconst_null | try iconst_1; putstatic p/B.fin:I; aconst_null
            try getstatic java/lang/String.COMPACT_STRINGS:Z; box
            class Sub extends p/A
            try getstatic p/B.pros:I; box | try make p/B; getfield p/B.pro:I; box | try make Sub; getfield p/A.pro:I; box
            class Own | field final f I | field static final g I
            try make Own; iconst_1; putfield Own.f:I; aconst_null | try iconst_1; putstatic Own.g:I; aconst_null
            class Old version 52 | field static final g I | try iconst_1; putstatic Old.g:I; getstatic Old.g:I; box
            """);
        Scenario.run("methods", """
            interface I | abstract a | d | static s | private p | private static ps
            class p/A implements I | m | static st | private pri | protected pro | package pack | protected static pros | native nat(I[[LI;)V
            class p/B extends p/A
            abstract class p/C | protected abstract m | private <init>(I)V = aload_0; invokespecial java/lang/Object.<init>()V
            class T
            try make p/B; invokevirtual p/B.none | try aconst_null; invokevirtual p/B.m()[[LGone; | try invokestatic !I.none
            try make p/B; invokeinterface I.none | try make p/B; invokevirtual p/B.st | try invokestatic p/B.m
            try make p/B; invokeinterface I.s | try invokestatic !I.d | try invokestatic I.s | try invokestatic !p/A.st | try invokestatic p/A.s
            try aconst_null; invokevirtual I.d | try aconst_null; invokeinterface p/A.m | try invokestatic !I.ps | try make p/B; invokeinterface I.p
            try make p/B; invokevirtual p/B.p
            try make p/B; invokevirtual p/B.pri | try make p/B; invokevirtual p/B.pro | try make p/B; invokevirtual p/B.pack
            try invokestatic p/B.pros | try aconst_null; invokevirtual p/C.m | try invokestatic p/B.pri
            try new p/B; dup; iconst_1; invokespecial p/B.<init>(I)V
            try make p/B; iconst_1; aconst_null; invokevirtual p/B.nat(I[[LI;)V; aconst_null
            try make java/lang/Math
            try iconst_1; anewarray U; invokevirtual [LU;.clone | try iconst_1; anewarray U; invokevirtual [LU;.none
            try aconst_null; invokevirtual [LGone;.clone | try aconst_null; invokevirtual [I.finalize()V; aconst_null
            try iconst_0; anewarray U; invokevirtual java/lang/Object.clone
            class Sub extends p/A
            try make Sub; invokespecial p/A.st | try make p/B; invokevirtual p/B.pro | try invokestatic p/B.pros
            class Impl implements I | try make Impl; invokespecial !I.s | try make Impl; invokespecial I.d
            class NoInit extends Base | <init>(I)V = aload_0; invokespecial Base.<init>()V | class Base | class V | try make NoInit
            """);
        Scenario.run("nestmates", """
            class Host | NestMembers Good Gone p/Far Liar Other Old | private static m | private v | field private static f I
            try make Good; invokevirtual Good.v | try invokestatic Out.m | try invokestatic Lost.m
            const host class Host | try ldc host; invokevirtual java/lang/Class.getNestMembers()[Ljava/lang/Class;
            class Good | NestHost Host | private v | try invokestatic Host.m | try getstatic Host.f:I; box
            class Out | NestHost Host | private static m | try invokestatic Host.m | try getstatic Host.f:I; box
            class Lost | NestHost Gone | private static m | try invokestatic Host.m | try invokestatic Out.m
            class p/Far | NestHost Host | try invokestatic Host.m
            class Liar | NestHost Good | try invokestatic Host.m
            class Old version 54 | NestHost Host | try invokestatic Host.m
            class Self | NestHost Self | try invokestatic Host.m
            class Arr | NestHost [LHost; | try invokestatic Host.m
            package class q/Hid | class Shut | NestHost q/Hid | try invokestatic Host.m
            class Broken extends Broken | class Odd | NestHost Broken | try invokestatic Host.m
            class Both | NestHost Host | NestMembers Good | load Both
            loader two | class Other | NestHost Host | try invokestatic Host.m
            """);
        Scenario.run("one package name in two loaders", """
            package class p/Hid | class p/A | package static m | field package static f I | protected static pro
            loader two | class p/T | try make p/Hid | try invokestatic p/A.m | try getstatic p/A.f:I; box | try invokestatic p/A.pro
            """);
    }
}

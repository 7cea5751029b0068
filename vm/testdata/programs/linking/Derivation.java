/** What can go wrong between a class's bytes and the class (JVMS 5.3.5). */
public class Derivation {
    public static void main(String[] args) {
        Scenario.run("order of supertypes", "class A extends B implements I,J | load A | class B implements K | interface I | interface J | interface K");
        Scenario.run("missing supertypes", "class A extends Gone | load A | class B implements Gone | load B | class C extends A | load C | load Gone");
        Scenario.run("circles", """
            class A extends A | load A
            class B extends C | class C extends D | class D extends B | load B | load C
            interface I implements J | interface J implements I | load I
            class E implements I | load E
            class T | try make B
            """);
        Scenario.run("a circle through two loaders", "class A extends B | load A | loader two | class B extends A | load B");
        Scenario.run("wrong sort of supertype", """
            interface I | class C | final class F
            class A extends I | load A
            class B implements C | load B
            interface J implements C | load J
            interface K extends C | load K
            class D extends F | load D
            class E extends java/lang/String | load E
            class G extends [I | load G
            class H extends F implements C | load H
            class L extends I implements Gone | load L
            class M implements I,I | load M
            class N extends java/lang/Enum | load N
            """);
        Scenario.run("sealed", """
            class S | PermittedSubclasses A p/Far p/Hid Gone Other
            interface I | PermittedSubclasses A
            class A extends S implements I | load A
            class B extends S | load B
            class C implements I | load C
            interface J implements I | load J
            class p/Far extends S | load p.Far
            package class p/Hid extends S | load p.Hid
            class Old version 59 | PermittedSubclasses A | class D extends Old | load D
            final class F | PermittedSubclasses A | load F
            class E implements java/lang/constant/ConstantDesc | load E
            package class p/P | class G extends p/P implements I | load G
            class T | const s class S | try ldc s; invokevirtual java/lang/Class.getPermittedSubclasses()[Ljava/lang/Class;
            loader two | class Other extends S | load Other
            """);
        Scenario.run("inaccessible supertypes", """
            package class p/C | package abstract class p/Abs | package interface p/I | package interface p/J
            class A extends p/C | load A
            class B extends p/Abs | load B
            class D implements p/I,p/J | load D
            class E extends jdk/internal/misc/VM | load E
            class F implements sun/nio/ch/Interruptible | load F
            class G extends java/lang/AbstractStringBuilder | load G
            class H extends jdk/internal/reflect/MagicAccessorImpl | load H
            loader two | class p/Same extends p/C | load p.Same
            """);
        Scenario.run("final methods", """
            class p/A | final m | package final n | private final o | static final s | protected final q(I[J)V
            class B extends p/A | m | load B
            class C extends p/A | n | o | s | load C
            class p/D extends p/A | n | load p.D
            class E extends p/A | private m | load E
            class F extends p/A | static m | load F
            class G extends C | q(I[J)V | load G
            class H | notify()V | load H
            interface I | abstract getClass()Ljava/lang/Class; | load I
            class p/K extends C | n | load p.K
            class L extends p/A | package m | load L
            class p/M | m | class p/N extends p/M | private final m | class O extends p/N | m | load O
            """);
        Scenario.run("versions and names", """
            class A version 62 | load A
            class B version 44 | load B
            class C version 45 | load C
            class java/lang/Mine | load java.lang.Mine
            class D | m | m | load D
            class E | field f I | field f I | load E
            class F | <clinit>()V | load F
            class G version 50 | <clinit>()V = make java/lang/Error; athrow | load G
            class H version 50 | static <clinit>(I)V | load H
            """);
        Scenario.run("a failed link is tried again", """
            class Bad | m = iconst_0 | class Sub extends Bad | load Sub | load Bad
            interface BadI | m = iconst_0 | class Impl implements BadI | load Impl
            class Loads | m()LGone; = aload_0 | load Loads
            class Catches version 49 | m = A: aconst_null; areturn; B: nop; catch A B B Gone | load Catches
            class T | try make Bad | try aconst_null; invokevirtual Bad.m | try aconst_null; getfield Sub.f:I; box
            try iconst_1; anewarray Bad; arraylength; box
            class U | const c class Bad
            try ldc c; invokevirtual java/lang/Class.getMethods()[Ljava/lang/reflect/Method;
            try ldc c; invokevirtual java/lang/Class.getFields()[Ljava/lang/reflect/Field;
            """);
        Scenario.run("inner classes that disagree", """
            class O | class A | InnerClasses A O | class B | InnerClasses B Gone | class P | InnerClasses O P | class Q | InnerClasses Gone Q
            package class p/Hid | class C | InnerClasses C p/Hid
            class T | const a class A | const b class B | const c class C | const p class P | const q class Q
            try ldc a; invokevirtual java/lang/Class.getDeclaringClass()Ljava/lang/Class;
            try ldc b; invokevirtual java/lang/Class.getDeclaringClass()Ljava/lang/Class;
            try ldc c; invokevirtual java/lang/Class.getDeclaringClass()Ljava/lang/Class;
            try ldc p; invokevirtual java/lang/Class.getDeclaredClasses()[Ljava/lang/Class;
            try ldc q; invokevirtual java/lang/Class.getDeclaredClasses()[Ljava/lang/Class;
            """);
    }
}

/** Which method a call runs, or why none does (JVMS 5.4.5, 5.4.6 and 6.5). */
public class Selection {
    public static void main(String[] args) {
        Scenario.run("abstract methods", """
            interface I | abstract m | interface J implements I
            abstract class Abs | abstract m | class A extends Abs | class B implements J
            abstract class Mid implements I | class C extends Mid
            class Top | m | abstract class Again extends Top | abstract m | class D extends Again
            abstract class AbsImpl implements I | abstract m | class E extends AbsImpl
            class T
            try make A; invokevirtual Abs.m | try make A; invokevirtual A.m | try make B; invokeinterface I.m | try make B; invokeinterface J.m
            try make B; invokevirtual B.m | try make C; invokevirtual Mid.m | try make C; invokeinterface I.m
            try make D; invokevirtual Top.m | try make E; invokeinterface I.m | try aconst_null; invokevirtual Abs.m
            class S extends Abs | try make S; invokespecial Abs.m
            class R extends Mid | try make R; invokespecial Mid.m
            class Q implements J | try make Q; invokespecial !J.m
            class P extends Again | try make P; invokespecial Top.m
            """);
        Scenario.Loader defaults = Scenario.run("default methods", """
            interface I | m | interface J | m | interface K implements I | m | interface Re implements I | abstract m | interface Abs | abstract m
            interface IJ implements I,J | interface Third | m
            class Both implements I,J | class Sub extends Both | class Specific implements I,K | class Undone implements Re
            class Mixed implements Abs,I | class Three implements Third,IJ | class Heir extends Specific implements J
            class Two implements Re,Abs | class Base implements I | class Later extends Base implements Re | class Fixed extends Both | m
            class Stat extends Base | static m
            class Narrow implements I | package m | class PrivateTop | private m | class Under extends PrivateTop implements I
            class T
            try make Both; invokevirtual Both.m | try make Sub; invokevirtual Sub.m
            try make Specific; invokeinterface I.m | try make Undone; invokevirtual Undone.m
            try make Mixed; invokeinterface Abs.m | try make Mixed; invokevirtual Mixed.m
            try make Three; invokevirtual Three.m | try make Heir; invokevirtual Specific.m | try make Two; invokevirtual Two.m
            try make Later; invokevirtual Base.m | try make Fixed; invokevirtual Both.m
            try make Stat; invokeinterface I.m
            try make Under; invokeinterface I.m | try make Under; invokevirtual Under.m
            interface p/Wide | abstract m | other | interface p/Wider implements p/Wide | class p/Lacks implements p/Wider
            interface p/X | m | class p/Clash implements p/X,J | class U
            try make p/Lacks; invokevirtual p/Lacks.m
            try make p/Clash; invokevirtual p/Clash.m
            const virtual handle 5 Base.m
            try ldc virtual; make Later; invokevirtual java/lang/invoke/MethodHandle.invoke(*)*
            class S extends Both | m | try make S; invokespecial Both.m
            class R implements IJ | m | try make R; invokespecial !IJ.m
            class Q implements Re | m | try make Q; invokespecial !Re.m
            class P extends Undone | m | try make P; invokespecial Undone.m
            """);
        reflect(defaults, "I", "Both");
        reflect(defaults, "I", "Undone");
        reflect(defaults, "I", "Narrow");
        Scenario.run("invokeinterface", """
            interface I | abstract m | interface J implements I | interface Pri | private m
            try make OnPri; invokeinterface Pri.m | try aconst_null; invokeinterface Pri.m
            class OnPri implements Pri | m
            interface Cl | abstract clone | class NoClone implements Cl
            class OnlyI implements I | m | class OnJ implements J | m | toString()Ljava/lang/String;
            class Pack implements I | package m | class Prot implements I | protected m | class SubProt extends Prot
            class Priv implements I | private m | class Stat implements I | static m
            class T
            try ldc x; invokeinterface I.m | try make OnlyI; invokeinterface I.m
            try iconst_0; anewarray T; checkcast java/lang/Object; invokeinterface I.m
            try make Priv; invokeinterface I.m
            try make Stat; invokeinterface I.m | try make NoClone; invokeinterface Cl.clone
            try make OnJ; invokeinterface I.toString()Ljava/lang/String;
            try make OnJ; invokeinterface I.getClass()Ljava/lang/Class;
            try make OnJ; invokeinterface I.clone | try make OnJ; invokeinterface I.finalize()V; aconst_null
            try make OnJ; invokeinterface java/lang/Object.toString()Ljava/lang/String;
            try aconst_null; invokeinterface I.toString()Ljava/lang/String;
            class U | try make Pack; invokeinterface I.m | try make SubProt; invokeinterface I.m
            """);
        Scenario.run("invokespecial", """
            class A | m | n | class B extends A | m | class C extends B | m | private p
            try make C; invokespecial A.m | try make C; invokespecial C.m | try make C; invokespecial C.n | try aconst_null; invokespecial A.m
            class D extends A | static m | class E extends D | try make E; invokespecial A.m
            class F extends A | private m | class G extends F | try make G; invokespecial A.m
            interface I | m | interface J implements I | private p
            viaSuper = aload_0; invokespecial !I.m | viaSelf = aload_0; invokespecial !J.p
            viaObject = aload_0; invokespecial java/lang/Object.getClass()Ljava/lang/Class;
            try make H; invokespecial !I.m
            class H implements J | try make H; invokespecial !J.m | try make H; invokevirtual H.viaSelf | try make H; invokevirtual H.viaObject
            try make H; invokespecial !J.getClass()Ljava/lang/Class;
            class K implements J | try make K; invokespecial !I.m
            class L extends H | try make L; invokespecial !J.m
            """);
        Scenario.run("package-private methods", """
            class p/A | package m | static call(Lp/A;)* = aload_0; invokevirtual p/A.m
            class q/B extends p/A | package m | static call(Lq/B;)* = aload_0; invokevirtual q/B.m
            class p/C extends q/B | package m
            class p/Open extends p/A | m | class q/D extends p/Open | m
            class q/Pub extends p/A | m | class p/E extends q/Pub | m | class r/F extends p/E | m | class r/G extends q/Pub | m
            class p/Shut extends p/Open | package m | static call(Lp/Shut;)* = aload_0; invokevirtual p/Shut.m
            class q/H extends p/Shut | m
            class p/Priv extends p/A | private m | class p/K extends p/Priv | m
            abstract class p/Abs | package abstract m | static call(Lp/Abs;)* = aload_0; invokevirtual p/Abs.m | class q/L extends p/Abs | m
            class T
            try make q/B; invokestatic p/A.call(Lp/A;)* | try make p/C; invokestatic p/A.call(Lp/A;)* | try make p/C; invokestatic q/B.call(Lq/B;)*
            try make q/D; invokestatic p/A.call(Lp/A;)* | try make r/F; invokestatic p/A.call(Lp/A;)* | try make r/G; invokestatic p/A.call(Lp/A;)*
            try make q/H; invokestatic p/Shut.call(Lp/Shut;)* | try make r/F; invokevirtual q/Pub.m | try make q/H; invokevirtual p/Open.m | try make q/H; invokestatic p/A.call(Lp/A;)*
            try make p/Priv; invokestatic p/A.call(Lp/A;)* | try make p/K; invokestatic p/A.call(Lp/A;)* | try make q/L; invokestatic p/Abs.call(Lp/Abs;)*
            try make p/Twin; invokestatic p/A.call(Lp/A;)* | try make p/Back; invokestatic p/A.call(Lp/A;)*
            class p/Back extends p/Twin | m
            loader two | class p/Twin extends p/A | m
            """);
    }

    static void reflect(ClassLoader loader, String declaring, String receiver) {
        Scenario.show("reflectively on " + receiver,
            () -> loader.loadClass(declaring).getMethod("m").invoke(loader.loadClass(receiver).getConstructor().newInstance()));
    }
}

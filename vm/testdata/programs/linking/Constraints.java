/** Every way in which two loaders can be caught meaning different classes by one name (JVMS 5.3.4). */
public class Constraints {
    static final String BOTH_LOADED = "class p/X | load p.X | %s | loader two | class p/X | load p.X | %s";

    public static void main(String[] args) {
        Scenario.run("resolving members", BOTH_LOADED.formatted("""
            abstract class p/A | static m(I[Lp/X;)V | field static f Lp/X; | field static g [[Lp/X; | v()Lp/X; = aconst_null | class p/B extends p/A
            interface p/I | abstract m()Lp/X; | static s()Lp/X; = aconst_null | field static final f Lp/X; | interface p/J implements p/I""", """
            class q/T | const h handle 6 p/A.m(I[Lp/X;)V | const f handle 2 p/A.f:Lp/X;
            try iconst_0; aconst_null; invokestatic p/B.m(I[Lp/X;)V; aconst_null | try getstatic p/B.f:Lp/X; | try getstatic p/A.g:[[Lp/X;
            try aconst_null; invokeinterface p/J.m()Lp/X; | try invokestatic !p/I.s()Lp/X; | try getstatic p/I.f:Lp/X;
            try invokestatic p/B.v()Lp/X; | try aconst_null; getfield p/B.f:Lp/X; | try ldc h | try ldc f"""));
        Scenario.run("preparing a class", BOTH_LOADED.formatted("""
            class p/A | m(Lp/X;)V | interface p/I | abstract m(Lp/X;)V | interface p/D | m(Lp/X;)V | class p/WithD implements p/D
            abstract class p/Abs implements p/I | class p/Ret | m()[Lp/X; = aconst_null""", """
            class q/Over extends p/A | m(Lp/X;)V | load q.Over
            class q/Impl implements p/I | m(Lp/X;)V | load q.Impl
            interface q/J | abstract m(Lp/X;)V | class q/Heir extends p/A implements q/J | load q.Heir
            interface q/E implements p/D | m(Lp/X;)V | load q.E | class q/Def implements q/E | load q.Def
            class q/Late extends p/WithD implements q/E | load q.Late
            class q/OverD extends p/WithD | m(Lp/X;)V | load q.OverD
            class q/Miranda extends p/Abs | m(Lp/X;)V | load q.Miranda
            abstract class q/Abs implements p/I | abstract m(Lp/X;)V | load q.Abs
            class q/Ret extends p/Ret | m()[Lp/X; = aconst_null | load q.Ret
            class q/Quiet extends p/A | private m(Lp/X;)V | load q.Quiet"""));
        Scenario.run("the constraint comes first", """
            class A | static m(LX;)V | static n(LY;)V | static o(LZ;)V | interface X | class Y | class Z
            load X
            loader two | class X | abstract class Y | class Z
            class T | try aconst_null; invokestatic A.m(LX;)V; aconst_null; invokestatic A.n(LY;)V; aconst_null; invokestatic A.o(LZ;)V; ldc linked
            try make X | load X | load Y | load [LX;
            loader three | class U | try make Y | class V | try make Z | load Z
            loader four | class Z | load Z | class W | try aconst_null; invokestatic A.o(LZ;)V; ldc linked
            """);
        Scenario.run("a chain of constraints, broken by delegation", """
            class A | static m(LX;)V
            loader two | class B | static m(LX;)V = aconst_null; invokestatic A.m(LX;)V
            loader three | class X | loader four | class X | load X
            class T | try aconst_null; invokestatic B.m(LX;)V; ldc linked
            loader five | class U | try aconst_null; invokestatic B.m(LX;)V; ldc linked | try make X
            """);
        Scenario.run("against the bootstrap loader", """
            class javax/security/auth/x500/X500Principal | load javax.security.auth.x500.X500Principal
            class U | try invokestatic Constraints.loadPrincipal()V; aconst_null; invokevirtual java/security/cert/X509CRLEntry.getCertificateIssuer()Ljavax/security/auth/x500/X500Principal;
            """);
        Scenario.run("casts between namesakes", """
            class X | class A | static m = make X | static arr = iconst_1; anewarray X
            loader two | class X | class T | try invokestatic A.m; checkcast X | try invokestatic A.arr; checkcast [LX;
            """);
    }

    public static void loadPrincipal() { javax.security.auth.x500.X500Principal.class.getName(); }
}

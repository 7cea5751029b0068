import java.lang.invoke.*;
import java.util.Arrays;

/** Method type, method handle and dynamic constants, and call sites (JVMS 5.4.3.5 and 5.4.3.6). */
public class Bootstraps {
    static int calls;

    /** Does what the constant's or call site's name says. */
    public static Object boot(MethodHandles.Lookup lookup, String name, TypeDescriptor type, Object... arguments) throws Throwable {
        String text = "call " + ++calls + " from " + lookup + " for " + type + " with " + Arrays.deepToString(arguments);
        return switch (name) {
            case "text" -> text;
            case "site" -> new ConstantCallSite(MethodHandles.constant(String.class, text).asType((MethodType) type));
            case "mistyped" -> new ConstantCallSite(MethodHandles.constant(int.class, 1));
            case "number" -> 65;
            case "array" -> new int[] {1, 2};
            case "objects" -> new Object[] {"a", "b"};
            case "exception" -> throw new java.io.IOException(text);
            case "error" -> throw new AssertionError(text);
            case "linkage" -> throw new VerifyError(text);
            case "silent" -> throw new LinkageError();
            case "overflow" -> throw new StackOverflowError(text);
            default -> null;
        };
    }

    static final String BOOT = "const boot handle 6 Bootstraps.boot(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
        + "Ljava/lang/invoke/TypeDescriptor;[*)*\n";

    public static void main(String[] args) {
        Scenario.run("dynamic constants", "package class p/Hid | class T\n" + BOOT + """
            const c class T | const t type (I[J)V | const text dynamic text * boot | const null dynamic null * boot
            const array dynamic array [I boot | const objects dynamic objects [* boot
            const all dynamic text * boot 1 s c t boot text null | const one dynamic text * boot null | const two dynamic text * boot array
            const three dynamic text * boot objects
            try ldc all | try ldc text | try ldc null | try ldc one | try ldc two | try ldc three
            const i dynamic number I boot | const j dynamic number J boot | const z dynamic number Z boot | const b dynamic null B boot
            const f dynamic number F boot | const ch dynamic number C boot | const boxed dynamic text * boot i j f ch
            try ldc i; box | try ldc2 j; invokestatic java/lang/Long.toString(J)Ljava/lang/String; | try ldc z; box | try ldc b; box | try ldc boxed
            const cast dynamic number Ljava/lang/String; boot | const gone dynamic null LGone; boot | const hid dynamic null Lp/Hid; boot
            try ldc cast | try ldc gone | try ldc hid
            const e1 dynamic exception * boot | const e2 dynamic error * boot | const e3 dynamic linkage * boot | const e4 dynamic silent * boot
            const e5 dynamic overflow * boot | const outer dynamic text * boot e1
            try ldc e1 | try ldc e2 | try ldc e3 | try ldc e4 | try ldc e5 | try ldc outer
            const lost class Lost | const none handle 6 T.none | const a1 dynamic text * boot lost | const a2 dynamic text LLoser; none lost
            const a3 dynamic text LLoser; boot lost | try ldc a1 | try ldc a2 | try ldc a3
            static plain | const plain handle 6 T.plain | const a4 dynamic text * plain | try ldc a4
            """);
        Class<?> circle = Scenario.run("a constant that needs itself", "class T\n" + BOOT + "const self dynamic text * boot self | static m = ldc self | load T").loaded("T");
        System.out.println(Scenario.outcome(() -> Scenario.call(circle, "m")).split(" ")[0]);
        Scenario.run("call sites", "package class p/Hid | class T\n" + BOOT + """
            const site dynamic site ()* boot 1 | try invokedynamic site | try invokedynamic site
            const null dynamic null ()* boot | const text dynamic text ()* boot | const mistyped dynamic mistyped ()* boot
            try invokedynamic null | try invokedynamic text | try invokedynamic mistyped
            const e1 dynamic exception ()* boot | const e2 dynamic error ()* boot | const e3 dynamic linkage ()* boot | const e4 dynamic silent ()* boot
            try invokedynamic e1 | try invokedynamic e1 | try invokedynamic e2 | try invokedynamic e3 | try invokedynamic e4
            const gone dynamic site (LGone;)* boot | const hid dynamic site (Lp/Hid;)* boot | const none handle 6 T.none | const lost dynamic site (LLost;)* none
            try aconst_null; invokedynamic gone | try aconst_null; invokedynamic hid | try aconst_null; invokedynamic lost
            const big dynamic site ()* boot MANY | try invokedynamic big; invokevirtual java/lang/Object.hashCode()I; box
            """.replace("MANY", "1 ".repeat(300).trim()));
        Scenario.run("handle constants", """
            package class p/Hid | interface I | m | static s | private p | abstract class Abs | abstract m
            class p/A implements I | field f I | field static final s I | field private pri I | v | static st | private hid | protected pro
            class T extends p/A
            const t1 type (LGone;)V | const t2 type ()[Lp/Hid; | try ldc t1 | try ldc t2
            """ + handles("1 p/A.f:I", "3 p/A.f:I", "2 p/A.s:I", "4 p/A.s:I", "2 p/A.f:I", "1 p/A.s:I", "1 p/A.pri:I", "1 p/A.none:I", "1 p/A.f:LGone;",
                "1 p/A.f:Lp/Hid;", "5 p/A.v", "5 p/A.m", "5 p/A.pro", "7 p/A.v", "6 p/A.st", "6 !I.s", "9 I.m", "8 p/A.<init>()V", "5 p/A.st", "6 p/A.v",
                "5 p/A.hid", "5 p/A.none", "5 Gone.m(LLost;)V", "5 p/A.v(LGone;)V", "5 p/Hid.m", "5 I.m", "9 p/A.v", "6 I.s", "6 !p/A.st", "9 I.p",
                "8 Abs.<init>()V", "8 p/A.<init>(I)V", "7 Abs.m", "5 [I.clone", "9 I.toString()Ljava/lang/String;",
                "5 java/lang/invoke/MethodHandle.invokeExact(I)J", "5 java/lang/invoke/VarHandle.get(I)J", "5 java/lang/invoke/MethodHandle.invokeBasic()V"));
        Scenario.run("signature-polymorphic calls", """
            package class p/Hid | class T | static m | const h handle 6 T.m
            try ldc h; invokevirtual java/lang/invoke/MethodHandle.invoke()LGone; | try ldc h; invokevirtual java/lang/invoke/MethodHandle.invoke()Lp/Hid;
            try aconst_null; invokevirtual java/lang/invoke/MethodHandle.invokeExact()* | try ldc h; invokevirtual java/lang/invoke/MethodHandle.invokeBasic()*
            try aconst_null; invokestatic java/lang/invoke/MethodHandle.linkToStatic(*)*
            try ldc h; invokevirtual java/lang/invoke/MethodHandle.invokeExact()I; box
            """);
    }

    static String handles(String... handles) {
        StringBuilder lines = new StringBuilder();
        for (String handle : handles) {
            String name = "kind" + handle.replace(' ', '-');
            lines.append("const " + name + " handle " + handle + "\ntry ldc " + name + "\n");
        }
        return lines.toString();
    }
}

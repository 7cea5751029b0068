/** The verifier lets any object pass for an interface, so calls must check their receiver (JVMS 6.5). */
public class Receivers {
    public static void main(String[] args) {
        Scenario.run("strangers as receivers", """
            interface I | m | class OnlyI implements I
            interface J implements I | private p
            try ldc x; invokeinterface J.p | try ldc x; invokespecial !J.p | try ldc x; invokespecial !I.m
            try make OnlyI; invokeinterface I.m | try make OnlyI; invokeinterface J.m
            try ldc x; invokeinterface I.toString()Ljava/lang/String; | try ldc x; invokeinterface I.getClass()Ljava/lang/Class;
            """);
    }
}

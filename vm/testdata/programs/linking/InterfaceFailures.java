/** invokeinterface words its failures differently from invokevirtual; compare Selection. */
public class InterfaceFailures {
    public static void main(String[] args) {
        Scenario.run("no one default method", """
            interface I | m | interface J | m | interface Re implements I | abstract m | interface IJ implements I,J
            interface p/Wide | abstract m | other | interface p/Wider implements p/Wide
            class Both implements I,J | class Sub extends Both | class Undone implements Re | class Joined implements IJ | class p/Lacks implements p/Wider
            class T
            try make Both; invokeinterface I.m | try make Sub; invokeinterface J.m | try make Joined; invokeinterface IJ.m
            try make Undone; invokeinterface I.m | try make Undone; invokeinterface Re.m
            try make p/Lacks; invokeinterface p/Wider.m | try make p/Lacks; invokeinterface p/Wide.m
            """);
    }
}

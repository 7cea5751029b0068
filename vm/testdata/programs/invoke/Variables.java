import java.lang.invoke.*;
import java.nio.*;
import java.util.*;

/** Var handles on fields, arrays and byte views, in every access mode. */
public class Variables {
    boolean z; byte b; char c; short s; int i; long j; float f; double d; String l;
    static long wide;
    static String text;
    final int fixed = 1;

    /** Applies each mode in turn, and lists what it returned. */
    static String exercise(VarHandle handle, Object a, Object b, Object... coordinates) {
        StringBuilder results = new StringBuilder();
        int turn = 0;
        for (VarHandle.AccessMode mode : VarHandle.AccessMode.values()) {
            // Weak modes may fail for no reason, and the ordered ones share their code with the plain ones.
            if (mode.name().matches("WEAK.*|(GET_AND|COMPARE).*(ACQUIRE|RELEASE)")) continue;
            List<Object> arguments = new ArrayList<>(Arrays.asList(coordinates));
            while (arguments.size() < handle.accessModeType(mode).parameterCount()) arguments.add(turn++ % 3 == 0 ? a : b);
            try {
                Object result = handle.toMethodHandle(mode).invokeWithArguments(arguments);
                results.append(result instanceof Character c ? (Object) (int) c : result).append(' ');
            } catch (Throwable thrown) {
                results.append(thrown.getClass().getSimpleName().charAt(0)).append(' ');
            }
        }
        return results.toString();
    }

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Variables holder = new Variables();
        Object[][] samples = {{"z", true, false}, {"b", (byte) -3, (byte) 100}, {"c", 'a', '\uffff'}, {"s", (short) -3, (short) 30000},
            {"i", -3, 1 << 30}, {"j", -3L, 1L << 62}, {"f", -0f, 1.5f}, {"d", Double.NaN, 2.5}, {"l", "a", "b"}};
        for (Object[] sample : samples) {
            VarHandle field = lookup.unreflectVarHandle(Variables.class.getDeclaredField((String) sample[0]));
            Handles.show(field.toString(), () -> exercise(field, sample[1], sample[2], holder));
        }
        Handles.show("neighbours", () -> Arrays.asList(holder.z, holder.b, (int) holder.c, holder.s, holder.i, holder.j, holder.f, holder.d, holder.l));
        VarHandle wide = lookup.findStaticVarHandle(Variables.class, "wide", long.class), strings = MethodHandles.arrayElementVarHandle(Object[].class);
        VarHandle view = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        VarHandle buffer = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
        Handles.show("static", () -> exercise(wide, 5L, -9L));
        Handles.show("final", () -> exercise(lookup.findVarHandle(Variables.class, "fixed", int.class), 1, 2, holder));
        Handles.show("bytes", () -> exercise(MethodHandles.arrayElementVarHandle(byte[].class), (byte) 1, (byte) -2, new byte[4], 3));
        Handles.show("view", () -> exercise(view, 1, -2, new byte[16], 4));
        Handles.show("misaligned", () -> exercise(view, 1, -2, new byte[16], 1));
        Handles.show("direct buffer", () -> exercise(buffer, 1L, -2L, ByteBuffer.allocateDirect(16), 8));
        Handles.show("widened", () -> (double) wide.getAndAdd(1));
        Handles.show("exact", () -> (Object) wide.withInvokeExactBehavior().get());
        Handles.show("wrong type", () -> wide.getAndSet("x"));
        Handles.show("wrong arity", () -> wide.get(1, 2));
        Handles.show("store check", () -> strings.getAndSet(new String[1], 0, 1));
        Handles.show("bounds", () -> strings.getVolatile(new String[1], 1));
        Handles.show("null handle", () -> ((VarHandle) null).get());
        Handles.show("invoker", () -> MethodHandles.varHandleInvoker(VarHandle.AccessMode.GET, MethodType.methodType(Object.class)).invoke(wide));
        Handles.show("described", () -> lookup.findStaticVarHandle(Variables.class, "text", String.class).describeConstable());
        Handles.show("instance described", () -> lookup.findVarHandle(Variables.class, "j", long.class).describeConstable());
    }
}

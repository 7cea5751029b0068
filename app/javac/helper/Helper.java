import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Tells what javac makes of a source. The argument names a stage, standard input holds the source in
 * UTF-8, and the answer is one JSON object: the stage's result under its name, and "errors".
 */
public final class Helper {
    /** One stage of the compiler. To add one, write a class and name it in {@link #stage}. */
    interface Stage {
        Json report(JavacTask task, String source) throws IOException;
    }

    private static Stage stage(String name) {
        switch (name) {
            case "syntax":
                return new Syntax();
            default:
                throw new IllegalArgumentException("no stage " + name);
        }
    }

    public static void main(String[] args) throws IOException {
        String source = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        JavaFileObject file = new SimpleJavaFileObject(URI.create("string:///Source.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
        // javac folds "a" + "b" as it parses, unless it is told not to.
        List<String> options = List.of("-proc:none", "-XDallowStringFolding=false");
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, diagnostics, options, null, List.of(file));
        Json result = stage(args[0]).report(task, source);

        Json errors = Json.array();
        for (Diagnostic<?> d : diagnostics.getDiagnostics()) {
            if (d.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(Json.object().put("line", d.getLineNumber()).put("message", d.getMessage(Locale.ROOT)));
            }
        }
        System.out.println(Json.object().put(args[0], result).put("errors", errors));
    }
}

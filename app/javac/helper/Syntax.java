import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;

/** The parser's tree, as a list in which each node follows its parent and names it by index. */
final class Syntax extends TreeScanner<Void, Syntax.Parent> implements Helper.Stage {
    /** What a node's children need to know of it. */
    static final class Parent {
        int index = -1;
        boolean inExpression;
        String name = "";
        final Map<Object, String> roles = new IdentityHashMap<>();
    }

    private final Json nodes = Json.array();
    private int count;
    private String source;
    private CompilationUnitTree unit;
    private SourcePositions positions;

    @Override
    public Json report(JavacTask task, String source) throws IOException {
        this.source = source;
        unit = task.parse().iterator().next();
        positions = Trees.instance(task).getSourcePositions();
        scan(unit, new Parent());
        return nodes;
    }

    @Override
    public Void scan(Tree tree, Parent parent) {
        if (tree == null) {
            return null;
        }
        int start = (int) positions.getStartPosition(unit, tree), end = (int) positions.getEndPosition(unit, tree);
        String text = 0 <= start && start < end && tree instanceof ExpressionTree ? source.substring(start, end) : "";
        Parent self = describe(tree, text);
        self.index = count++;
        self.inExpression = tree instanceof ExpressionTree;
        nodes.add(Json.object()
                .put("parent", parent.index)
                .put("kind", tree.getKind().name())
                .put("category", category(tree))
                .put("role", parent.roles.getOrDefault(tree, ""))
                .put("name", self.name)
                .put("source", parent.inExpression ? "" : text)
                .put("line", start < 0 ? 0 : unit.getLineMap().getLineNumber(start)));
        return tree.accept(this, self);
    }

    /** Reads a node through the getters of its interface, so that the syntax of any later Java works too. */
    private static Parent describe(Tree tree, String text) {
        Parent self = new Parent();
        Method[] getters = tree.getKind().asInterface().getDeclaredMethods();
        Arrays.sort(getters, Comparator.comparing(Method::getName));
        for (Method getter : getters) {
            Class<?> type = getter.getReturnType();
            if (getter.getParameterCount() > 0 || type != Name.class && type != List.class && !Tree.class.isAssignableFrom(type)) {
                continue;
            }
            Object value = read(getter, tree);
            String role = Character.toString(Character.toLowerCase(getter.getName().charAt(3))).concat(getter.getName().substring(4));
            if (value instanceof Name) {
                self.name = value.toString();
            } else if (value != null) {
                for (Object child : value instanceof List ? (List<?>) value : List.of(value)) {
                    self.roles.putIfAbsent(child, role);
                }
            }
        }
        if (tree instanceof LiteralTree) {
            self.name = text;
        } else if (tree instanceof PrimitiveTypeTree) {
            self.name = tree.toString();
        } else if (tree instanceof ModifiersTree) {
            StringJoiner flags = new StringJoiner(" ");
            for (Modifier flag : ((ModifiersTree) tree).getFlags()) {
                flags.add(flag.toString());
            }
            self.name = flags.toString();
        }
        return self;
    }

    private static Object read(Method getter, Tree tree) {
        try {
            return getter.invoke(tree);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String category(Tree tree) {
        if (tree instanceof ClassTree) {
            return "type";
        } else if (tree instanceof MethodTree) {
            return "method";
        } else if (tree instanceof StatementTree) {
            return "statement";
        }
        // javac's own classes make expressions of types too; the interface of the kind does not.
        return ExpressionTree.class.isAssignableFrom(tree.getKind().asInterface()) ? "expression" : "";
    }
}

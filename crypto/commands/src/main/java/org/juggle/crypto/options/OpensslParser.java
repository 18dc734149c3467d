package org.juggle.crypto.options;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.juggle.console.Misuse;
import org.juggle.console.RawText;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Fills in a command's options by OpenSSL's rules: a value is the next argument whatever it begins with, one dash and
 * two are the same, and the last of two values counts. It reads picocli's annotations, from which the help is made.
 * Picocli's own parser quotes values in its messages, and takes as long to start as 200 MB take to hash.
 */
public final class OpensslParser {
    /** The longest first, so that a name is not taken for one that it begins with. */
    private static final List<String> WITH_A_SECRET = List.of("macopt", "hmac", "pass", "iv", "K", "k");

    private record Target(Object owner, AccessibleObject member, Class<?> type) {}

    private final OpensslCommand command;
    private final Map<String, Target> options = new HashMap<>();

    public OpensslParser(OpensslCommand command) throws ReflectiveOperationException {
        this.command = command;
        addOptionsOf(command);
    }

    private void addOptionsOf(Object owner) throws ReflectiveOperationException {
        for (Field field : owner.getClass().getDeclaredFields()) {
            add(new Target(owner, field, field.getType()));
            if (field.isAnnotationPresent(Mixin.class)) {
                field.setAccessible(true);
                addOptionsOf(field.get(owner));
            }
        }
        for (Method method : owner.getClass().getDeclaredMethods()) {
            if (method.getParameterCount() == 1) {
                add(new Target(owner, method, method.getParameterTypes()[0]));
            }
        }
    }

    private void add(Target target) {
        Option option = target.member.getAnnotation(Option.class);
        if (option != null) {
            target.member.setAccessible(true);
            for (String name : option.names()) {
                options.put(withoutDashes(name), target);
            }
        }
    }

    private static String withoutDashes(String option) {
        return option.substring(option.startsWith("--") ? 2 : 1);
    }

    /** Returns an option that asks for help or the version, if there is one. Throws {@link Misuse}. */
    public Optional<String> parse(List<String> arguments) throws ReflectiveOperationException {
        boolean onlyOperands = false;
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (onlyOperands || argument.equals("-") || !argument.startsWith("-")) {
                command.takeOperand(argument);
            } else if (argument.equals("--")) {
                onlyOperands = true;
            } else if (List.of("h", "help", "V", "version").contains(withoutDashes(argument))) {
                return Optional.of(argument.contains("h") ? "--help" : "--version");
            } else {
                takeOption(argument.split("=", 2), rest);
            }
        }
        return Optional.empty();
    }

    private void takeOption(String[] nameAndValue, Iterator<String> rest) throws ReflectiveOperationException {
        String name = nameAndValue[0];
        boolean hasValue = nameAndValue.length == 2;
        Target target = options.get(withoutDashes(name));
        if (target == null) {
            if (hasValue || !command.takeAlgorithm(withoutDashes(name).toLowerCase(Locale.ROOT))) {
                throw new Misuse("unknown option " + withoutSecret(name));
            }
            return;
        }
        Object value;
        if (target.type == boolean.class) {
            value = !hasValue || (Boolean) convert(name, nameAndValue[1], boolean.class);
        } else if (hasValue || rest.hasNext()) {
            value = convert(name, hasValue ? nameAndValue[1] : rest.next(), target.type);
        } else {
            throw new Misuse(name + " needs a value");
        }
        if (target.member instanceof Field field) {
            field.set(target.owner, value);
        } else {
            ((Method) target.member).invoke(target.owner, value);
        }
    }

    /** A secret may have been typed with no space before it. */
    private static String withoutSecret(String unknown) {
        String bare = withoutDashes(unknown);
        for (String name : WITH_A_SECRET) {
            if (bare.startsWith(name)) {
                return "-" + name + "...";
            }
        }
        return unknown.replaceFirst("(?s)[:\\s].*|\\p{XDigit}{14}.*", "...");
    }

    private static Object convert(String option, String text, Class<?> type) {
        if (type == String.class) {
            return text;
        } else if (type == Path.class) {
            return RawText.pathOfArgument(text);
        } else if (type == Integer.class) {
            try {
                return Integer.valueOf(text);
            } catch (NumberFormatException e) {
                throw new Misuse(option + " takes a number, up to " + Integer.MAX_VALUE);
            }
        }
        List<String> names = new ArrayList<>();
        for (Object choice : type == boolean.class ? new Object[] {true, false} : type.getEnumConstants()) {
            if (choice.toString().equalsIgnoreCase(text)) {
                return choice;
            }
            names.add(choice.toString().toLowerCase(Locale.ROOT));
        }
        throw new Misuse(option + " takes one of " + String.join(", ", names));
    }
}

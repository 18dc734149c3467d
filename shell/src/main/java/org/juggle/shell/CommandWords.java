package org.juggle.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A command's arguments. They are parsed here, as Gogo's own options differ between its versions. */
final class CommandWords {
    private final List<String> words;
    private final String usage;

    CommandWords(String[] words, String usage) {
        this.words = new ArrayList<>(List.of(words));
        this.usage = usage;
    }

    boolean flag(String name) {
        return words.remove(name);
    }

    Optional<String> option(String name) {
        int at = words.indexOf(name);
        if (at < 0) {
            return Optional.empty();
        }
        words.remove(at);
        if (at == words.size()) {
            throw misuse(name + " needs a value");
        }
        return Optional.of(words.remove(at));
    }

    Optional<Long> numberOption(String name) {
        return option(name).map(value -> {
            if (!value.matches("\\d{1,18}")) {
                throw misuse(name + " takes a whole number");
            }
            return Long.valueOf(value);
        });
    }

    /** What is left once the options have been taken. */
    List<String> operands(int least, int most) {
        for (String word : words) {
            if (word.startsWith("-")) {
                throw misuse("there is no option " + word);
            }
        }
        if (words.size() < least || words.size() > most) {
            throw misuse(words.size() < least ? "an argument is missing" : "there are too many arguments");
        }
        return words;
    }

    IllegalArgumentException misuse(String problem) {
        return new IllegalArgumentException(problem + "; usage: " + usage);
    }
}

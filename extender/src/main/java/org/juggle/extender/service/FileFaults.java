package org.juggle.extender.service;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What is wrong with each of some files, told once for all that have it in common. Thread-safe. */
final class FileFaults {
    private final Map<String, String> causes = new LinkedHashMap<>();

    /** Returns whether nothing was known of that file. */
    synchronized boolean add(String path, String cause) {
        return causes.put(path, cause) == null;
    }

    synchronized void clear() {
        causes.clear();
    }

    /** Causes that differ only in a number, such as that of the missing bytes, count as one. */
    synchronized List<String> sentences() {
        return causes.entrySet().stream()
                .collect(groupingBy(file -> file.getValue().replaceAll("\\b\\d+\\b", ""), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(FileFaults::sentence)
                .toList();
    }

    private static String sentence(List<Map.Entry<String, String>> alike) {
        String others = alike.stream().skip(1).map(Map.Entry::getKey).collect(joining(", "));
        return alike.get(0).getKey() + ": " + alike.get(0).getValue()
                + (others.isEmpty() ? "" : " (likewise " + others + ")");
    }
}

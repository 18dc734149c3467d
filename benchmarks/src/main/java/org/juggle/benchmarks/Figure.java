package org.juggle.benchmarks;

import org.juggle.controller.FigureKind;

/** One result. A ratio has the kind of its least direct part. */
public record Figure(String name, double value, String unit, FigureKind kind) {}

package org.juggle.controller;

/**
 * How far a bitstream that is new to this installation has come. Meanwhile its calls run on both sides, and callers
 * get Java's result.
 *
 * @param calls that came out alike
 * @param done from 0 to 1
 */
public record Probation(long calls, double done) {}

package org.juggle.controller;

/** A bundle that consumes services, by its id and its symbolic name. */
public record Application(long id, String name) {}

package org.juggle.extender.proxy;

/** Where a co-module's classes come from. */
@FunctionalInterface
public interface ClassSource {
    Class<?> load(String name) throws ClassNotFoundException;
}

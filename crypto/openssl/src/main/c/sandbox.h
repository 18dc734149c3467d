/*
 * A seccomp filter may kill the program at any system call that it would not have made itself, and a filter cannot be
 * read. So under one the provider leaves Juggle alone. Thread-safe.
 */
#ifndef JUGGLE_SANDBOX_H
#define JUGGLE_SANDBOX_H

#include <stdbool.h>

/* Once, after the settings have been read. */
void sandbox_prepare(void);

/* To be asked before each use of the link, as a program can enter a sandbox at any time. */
bool sandbox_allows_link(void);

#endif

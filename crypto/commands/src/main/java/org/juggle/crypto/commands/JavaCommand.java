package org.juggle.crypto.commands;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.juggle.console.OneLineLog;
import org.juggle.console.options.DashboardOptions;
import org.juggle.console.options.SocketOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * Only its help and its refusals: {@code bin/juggle} starts the program itself, so that no other JVM stays around it.
 */
@Command(
        name = "java",
        sortOptions = false,
        customSynopsis = "juggle java [OPTION...] JAVA-ARGS",
        description = "Runs an unmodified Java program with the provider named Juggle in first place.",
        footer = "%nGive these options before the JVM's.")
public final class JavaCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec command;

    @Mixin
    RunOptions where = new RunOptions();

    @Mixin
    SocketOptions socket = new SocketOptions();

    @Mixin
    DashboardOptions dashboard = new DashboardOptions();

    @Mixin
    OneLineLog.Options log = new OneLineLog.Options();

    @Override
    public void run() {
        throw new ParameterException(requireNonNull(command).commandLine(), "name a program, as you would to java");
    }
}

package org.juggle.cli;

import picocli.CommandLine.Command;

@Command(name = "doctor", hidden = true)
final class DoctorCommand {}

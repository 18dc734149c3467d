package org.juggle.system.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.juggle.framework.Home;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.Service;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Juggle and its clients as different users, who need no accounts. */
class SocketRightsTest {
    private static final Path HOME = Path.of(System.getProperty(Home.PROPERTY));
    private static final String SERVICE = "setpriv --reuid 60001 --regid 60001 --groups 60011,60012 ";
    private static final String USER = "setpriv --reuid 60002 --regid 60002 --groups 60011 ";
    private static final String ADMINISTRATOR = "setpriv --reuid 60003 --regid 60003 --groups 60012 ";
    private static final String STRANGER = "setpriv --reuid 60004 --regid 60004 --clear-groups ";

    @TempDir
    Path folder;

    @BeforeEach
    void install() throws Exception {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can act as other users");
        // The checkout may be closed to them.
        shell("chmod 755 .; install -d -o 60001 run; mkdir -m 1777 open; mkdir home\n"
                        + "for part in bin lib bundles frameworks openssl; do cp -rL '" + HOME + "'/$part home; done\n"
                        + "chmod -R a+rX home")
                .succeeded();
    }

    private Run shell(String lines) throws Exception {
        return Run.shell(folder, lines);
    }

    /** What the provider says while it encrypts. */
    private String encrypt(String user, String socket) throws Exception {
        return shell("head -c 50000 /dev/zero | JUGGLE_VERBOSE=1 JUGGLE_SOCKET=" + socket + " " + user
                        + "openssl enc -provider-path \"$PWD\"/home/openssl/linux-$(uname -m) -provider juggle"
                        + " -aes-128-ctr -pbkdf2 -k secret >/dev/null")
                .succeeded()
                .err();
    }

    private Run administer(String user, String socket) throws Exception {
        return shell(user + "home/bin/juggle shell --socket " + socket + " -c 'echo served'");
    }

    @Test
    void eachGroupHasItsRightAndKeysGoOnlyToWhoeverWasGivenThePath() throws Exception {
        String command = "exec " + SERVICE
                + "home/bin/juggle run --headless --socket run/s --socket-group 60011 --admin-group 60012";
        try (Service service = new Service(new ProcessBuilder("sh", "-c", command).directory(folder.toFile()))) {
            service.awaitLog("until signalled");

            Rig.eventually(() -> encrypt(USER, "run/s").contains("connected to"));
            administer(USER, "run/s").failedInOneLine(1, "--admin-group");
            administer(USER, "run/s.admin").failedInOneLine(1, "ermission denied");
            assertThat(administer(ADMINISTRATOR, "run/s").succeeded().out()).contains("served");
            Rig.eventually(() -> encrypt(ADMINISTRATOR, "run/s").contains("connected to"));
            assertThat(encrypt(STRANGER, "run/s")).contains("Permission denied");

            shell("ln -s ../run open/ours; " + STRANGER + "ln -s ../run open/theirs; ln -s open/theirs through\n"
                            + SERVICE + "sh -c 'ln run/s open/s; mkdir open/taken; ln run/s open/taken/s'")
                    .succeeded();
            Rig.eventually(() -> encrypt("", "open/ours/s").contains("connected to"));
            for (String taken : new String[] {"open/s", "open/taken/s", "open/theirs/s", "through/s"}) {
                assertThat(encrypt("", taken)).contains("gets no keys").doesNotContain("connected to");
            }
            administer("", "open/taken/s").failedInOneLine(1, "the user 60001 listens there");

            service.stop();
            try (var left = Files.list(folder.resolve("run"))) {
                assertThat(left).isEmpty();
            }
        }
    }
}

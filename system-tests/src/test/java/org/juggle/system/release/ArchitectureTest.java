package org.juggle.system.release;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.juggle");

    /** Each part of Juggle, and the others that it may see. */
    @ParameterizedTest
    @CsvSource({
        "services.., ''",
        "comodule.., ''",
        "generator, comodule..",
        "compiler.., comodule",
        "flow.., bitstreams bitstreams.virtual compiler..",
        "kit.., bitstreams comodule.. compiler.. controller flow.. framework",
        "console.., bitstreams.. board.startup controller framework.. shell.text",
        "crypto.., console.. controller framework.. services.. shell.text",
        "controller, ''",
        "bitstreams.., ''",
        "board.., bitstreams bitstreams.virtual comodule",
        "extender.., board bitstreams comodule comodule.values controller..",
        "comodules.., comodule.. services..",
        "controllers.manual, controller",
        "controllers.foreground, controller",
        "controllers.adaptive, controller",
        "shell.., controller",
        "dashboard, controller",
        "examples.mailreader, services..",
        "examples.fir, comodule..",
        "examples.musicplayer, examples.fir",
        "examples.windowmanager, controller",
        "examples.busiest, controller",
        "framework.., bitstreams.virtual controller..",
        "standalone, controller services..",
        "jce.., controller framework.. services..",
        "openssl, controller.. services..",
        "benchmarks.., compiler.. controller framework.. kit.. services.."
    })
    void dependenciesPointOneWay(String part, String others) {
        String[] allowed = Stream.of((part + " " + others).split(" "))
                .map(name -> "org.juggle." + name)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("org.juggle." + part)
                .should()
                .dependOnClassesThat(resideInAPackage("org.juggle..").and(not(resideInAnyPackage(allowed))))
                .check(PRODUCT);
    }

    @Test
    void thereAreNoCyclesBetweenModules() {
        slices().matching("org.juggle.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void thereAreNoCyclesBetweenPackages() {
        slices().matching("org.juggle.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theExtendersPackagesSeeOnlyThoseBefore() {
        List<String> order = List.of(
                "support",
                "events",
                "descriptor",
                "values",
                "proxy",
                "stats",
                "trust",
                "remote",
                "core",
                "placement",
                "standing",
                "check",
                "status",
                "service",
                "tracking",
                "sharing",
                "operation",
                "control",
                "state");
        for (int at = 0; at < order.size() - 1; at++) {
            noClasses()
                    .that()
                    .resideInAPackage("org.juggle.extender." + order.get(at) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(order.stream()
                            .skip(at + 1)
                            .map(later -> "org.juggle.extender." + later)
                            .toArray(String[]::new))
                    .check(PRODUCT);
        }
    }

    @Test
    void neitherTheExtenderNorTheBoardKnowsOfCiphers() {
        noClasses()
                .that()
                .resideInAnyPackage("org.juggle.extender..", "org.juggle.board..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javax.crypto..", "org.bouncycastle..")
                .check(PRODUCT);
    }
}

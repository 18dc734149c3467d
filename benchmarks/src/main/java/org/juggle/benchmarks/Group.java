package org.juggle.benchmarks;

import org.juggle.framework.Launcher;

/** The benchmarks that can be asked for by name. */
public enum Group {
    TDES,
    STREAM,
    REGIONS,
    DES,
    AES,
    SHA,
    RSA,
    MEMORY,
    COMPILE,
    JCE,
    OPENSSL,
    SHARE,
    JUGGLE,
    CHECK,
    PROXY,
    SCALE,
    CONTROLLER;

    public void run(Launcher launcher, Figures figures) throws Exception {
        switch (this) {
            case TDES -> TripleDesBench.run(launcher, figures);
            case STREAM -> StreamBench.run(launcher, figures);
            case REGIONS -> RegionsBench.run(launcher, figures);
            case DES -> CipherBench.runDes(launcher, figures);
            case AES -> CipherBench.runAes(launcher, figures);
            case SHA -> ShaBench.run(launcher, figures);
            case RSA -> RsaBench.run(launcher, figures);
            case MEMORY -> MemoryBench.run(launcher, figures);
            case COMPILE -> CompileBench.run(launcher, figures);
            case JCE -> ProviderBench.run(launcher, figures);
            case OPENSSL -> OpensslBench.run(launcher, figures);
            case SHARE -> ShareBench.run(launcher, figures);
            case JUGGLE -> JuggleBench.run(launcher, figures);
            case CHECK -> CheckBench.run(launcher, figures);
            case PROXY -> ProxyBench.run(figures);
            case SCALE -> ScaleBench.run(launcher, figures);
            case CONTROLLER -> ControllerBench.run(launcher, figures);
        }
    }
}

package org.juggle.comodule;

/**
 * The hardware did not do what it should. Juggle runs the call again in Java, reports the fault and
 * takes the service out of hardware. A driver may throw one too; the message is logged, so it must
 * hold no secret.
 */
public class HardwareFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public HardwareFault(String message) {
        super(message);
    }

    public HardwareFault(String message, Throwable cause) {
        super(message, cause);
    }
}

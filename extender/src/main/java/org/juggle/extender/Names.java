package org.juggle.extender;

import org.osgi.framework.Bundle;

/** What to call a bundle in messages. */
final class Names {
    private Names() {}

    static String of(Bundle bundle) {
        String name = bundle.getSymbolicName();
        return name != null ? name : bundle.getLocation();
    }
}

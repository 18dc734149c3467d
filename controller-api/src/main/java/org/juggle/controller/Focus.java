package org.juggle.controller;

import org.osgi.annotation.versioning.ProviderType;
import org.osgi.framework.Bundle;

/** The service by which a window manager says which application the user is working with. It never blocks. */
@ProviderType
public interface Focus {
    void moveTo(Bundle application);

    /** No application has the focus. That is also so once the focused one stops. */
    void clear();
}

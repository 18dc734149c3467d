package org.juggle.framework.bundles;

import java.io.IOException;
import org.osgi.framework.BundleException;

/** The system bundle's service that starts more of the distribution in a running framework. */
public interface ShippedBundles {
    /** Takes the name of a folder in {@code bundles/}. */
    void start(String group) throws IOException, BundleException;
}

package myrmex.gpu.driver;

import myrmex.gpu.Device;

/**
 * What a caller asks of the hardware.
 *
 * @param threads how many threads the Java twin may use
 * @param slot picks one of several GPUs, by its remainder
 * @param ants how many ants a generation will have; 0 if as many as fill the hardware
 */
public record DeviceRequest(Device device, int threads, int slot, int ants) {}
